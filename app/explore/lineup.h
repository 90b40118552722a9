// The GPUs and kernels that are being compared, and the row of chips that edits them.
#pragma once

#include "core/compare/trials.h"
#include "core/session/frame.h"
#include "render/ui/ui.h"

namespace warpwalk {

class Lineup {
 public:
  // The open kernel and its GPU always come first.
  void follow(const std::shared_ptr<const Loaded>& loaded);
  void draw(Ui& ui, Rect area, bool with_kernels);

  [[nodiscard]] const Setup& setup() const { return loaded_->setup; }
  [[nodiscard]] std::vector<Preset> presets() const;
  [[nodiscard]] std::vector<Trial> trials() const;
  // Changes whenever the trials would.
  [[nodiscard]] std::uint64_t version() const { return version_; }

 private:
  struct KernelOffer {
    std::string label;
    std::string kernel, file;  // Another kernel of the same source, or else another scene.
  };

  void draw_preset_menu(Ui& ui, Rect area);
  void draw_kernel_menu(Ui& ui, Rect area);
  void draw_chips(Ui& ui, Rect area, bool with_kernels);
  void toggle_preset(const std::string& id);
  void toggle_kernel(const KernelOffer& offer);
  [[nodiscard]] std::vector<Scene> scenes() const;

  std::shared_ptr<const Loaded> loaded_;
  std::vector<Preset> known_, others_;
  std::vector<KernelOffer> offers_;
  std::vector<std::pair<KernelOffer, Scene>> kernels_;
  std::string problem_;
  std::uint64_t version_ = 0;
};

}  // namespace warpwalk
