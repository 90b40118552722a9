// The runs that a Comparison asks for, beside the open one.
#pragma once

#include "core/compare/trials.h"
#include "core/moment/comparison.h"
#include "core/session/loaded.h"

namespace warpwalk {

struct KernelOffer {
  std::string name;
  std::string file;  // Of another scene; empty for another kernel of the same source.
};

class ComparedRuns {
 public:
  // The open kernel and its GPU always come first.
  void follow(const std::shared_ptr<const Loaded>& loaded, const Comparison& comparison);

  [[nodiscard]] const Setup& setup() const { return setup_; }  // The open run's, in the comparison's build.
  [[nodiscard]] std::vector<Preset> presets() const;
  [[nodiscard]] const std::vector<ComparedKernel>& other_kernels() const { return kernels_; }
  [[nodiscard]] const std::vector<KernelOffer>& kernels_on_offer() const { return offers_; }
  [[nodiscard]] std::vector<Trial> trials() const;
  // Changes whenever the trials would.
  [[nodiscard]] std::uint64_t version() const { return version_; }

 private:
  std::shared_ptr<const Loaded> loaded_;
  Setup setup_;
  std::vector<std::shared_ptr<const Preset>> gpus_;
  std::vector<KernelOffer> offers_;
  std::vector<ComparedKernel> kernels_;
  std::uint64_t version_ = 0;
};

// Each adds one, or takes it out if it is there.
Comparison with_gpu_toggled(Comparison comparison, const Preset& gpu);
// Throws InputError if the offer's file is no scene.
Comparison with_kernel_toggled(Comparison comparison, const KernelOffer& offer, const Limits& limits);

}  // namespace warpwalk
