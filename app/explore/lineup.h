// The GPUs and kernels that are being compared.
#pragma once

#include "core/compare/trials.h"
#include "core/session/frame.h"

namespace warpwalk {

struct KernelOffer {
  std::string label;
  std::string kernel, file;  // Another kernel of the same source, or else another scene.
  bool operator==(const KernelOffer&) const = default;
};

class Lineup {
 public:
  struct ChosenKernel {
    KernelOffer offer;
    Scene scene;
  };

  // The open kernel and its GPU always come first.
  void follow(const std::shared_ptr<const Loaded>& loaded);
  // Each adds one, or takes it out if it is there.
  void toggle_preset(const Preset& preset);
  void toggle_kernel(KernelOffer offer);  // Throws InputError if its file is no scene.

  [[nodiscard]] const Setup& setup() const { return loaded_->setup; }
  [[nodiscard]] std::vector<Preset> presets() const;
  [[nodiscard]] const std::vector<ChosenKernel>& other_kernels() const { return kernels_; }
  [[nodiscard]] const std::vector<Preset>& presets_on_offer() const { return known_; }
  [[nodiscard]] const std::vector<KernelOffer>& kernels_on_offer() const { return offers_; }
  [[nodiscard]] std::vector<Trial> trials() const;
  // Changes whenever the trials would.
  [[nodiscard]] std::uint64_t version() const { return version_; }

 private:
  [[nodiscard]] std::vector<Scene> scenes() const;

  std::shared_ptr<const Loaded> loaded_;
  std::vector<Preset> known_, others_;
  std::vector<KernelOffer> offers_;
  std::vector<ChosenKernel> kernels_;
  std::uint64_t version_ = 0;
};

}  // namespace warpwalk
