#include "app/compare_screen/compared_runs.h"

#include <algorithm>
#include <filesystem>

#include "core/base/text_file.h"
#include "core/scene/scene_reader.h"

namespace warpwalk {
namespace {

std::vector<std::filesystem::path> scenes_beside(const std::filesystem::path& file) {
  constexpr std::size_t kMostOffered = 60;
  std::vector<std::filesystem::path> files;
  std::error_code ignored;
  for (const auto& entry :
       std::filesystem::directory_iterator(file.has_parent_path() ? file.parent_path() : ".", ignored))
    if (entry.path().extension() == ".yaml" && entry.path().filename() != file.filename() &&
        entry.path().stem() != "index")
      files.push_back(entry.path());
  std::ranges::sort(files);
  files.resize(std::min(files.size(), kMostOffered));
  return files;
}

std::vector<KernelOffer> kernel_offers(const Loaded& loaded) {
  const Scene& scene = loaded.setup.scene;
  const Kernel& running = *loaded.plan->launch.kernel;
  std::vector<KernelOffer> offers;
  for (const KernelSignature& kernel : running.compiled->kernels)
    if (kernel.name != running.name && scene.steps.empty()) offers.push_back({kernel.name});
  for (const std::filesystem::path& file : scenes_beside(scene.file))
    offers.push_back({file.filename(), file});
  return offers;
}

}  // namespace

void ComparedRuns::follow(const std::shared_ptr<const Loaded>& loaded, const Comparison& comparison) {
  const bool is_new_run = std::exchange(loaded_, loaded) != loaded;
  if (is_new_run) offers_ = kernel_offers(*loaded);
  // A kernel may have become the open one, or have been renamed.
  std::vector<ComparedKernel> kernels = comparison.kernels;
  std::erase_if(kernels, [&](const ComparedKernel& kernel) {
    return !kernel.scene && std::ranges::count(offers_, kernel.name, &KernelOffer::name) == 0;
  });
  const auto is_same = [](const ComparedKernel& one, const ComparedKernel& other) {
    return one.name == other.name && one.scene == other.scene;
  };
  if (!is_new_run && setup_.build == comparison.build && gpus_ == comparison.gpus &&
      std::ranges::equal(kernels, kernels_, is_same))
    return;
  setup_ = loaded->setup;
  setup_.build = comparison.build;
  gpus_ = comparison.gpus;
  kernels_ = std::move(kernels);
  ++version_;
}

std::vector<Preset> ComparedRuns::presets() const {
  std::vector<Preset> all = {loaded_->plan->preset()};
  for (const auto& other : gpus_)
    if (other->id != all.front().id) all.push_back(*other);
  return all;
}

std::vector<Trial> ComparedRuns::trials() const {
  std::vector<Scene> scenes = {setup_.scene};
  if (setup_.scene.steps.empty() && setup_.scene.kernel.empty())
    scenes.front().kernel = loaded_->plan->launch.kernel->name;
  std::vector<std::string> names = {setup_.name.empty() ? file_name_of(setup_.scene.file) : setup_.name};
  for (const ComparedKernel& other : kernels_) {
    names.push_back(other.name);
    scenes.push_back(other.scene ? *other.scene : setup_.scene);
    if (!other.scene) scenes.back().kernel = other.name;
  }
  for (Scene& scene : scenes) scene.expect = {};  // They were written for one GPU.
  return cross_trials(scenes, presets(), names);
}

Comparison with_gpu_toggled(Comparison comparison, const Preset& gpu) {
  if (std::erase_if(comparison.gpus, [&](const auto& other) { return other->id == gpu.id; }) == 0)
    comparison.gpus.push_back(std::make_shared<const Preset>(gpu));
  return comparison;
}

Comparison with_kernel_toggled(Comparison comparison, const KernelOffer& offer, const Limits& limits) {
  if (std::erase_if(comparison.kernels,
                    [&](const ComparedKernel& other) { return other.name == offer.name; }) > 0)
    return comparison;
  if (comparison.kernels.empty()) comparison.gpus.clear();  // Kernels are best told apart on one GPU.
  comparison.kernels.push_back(
      {offer.name,
       offer.file.empty() ? nullptr : std::make_shared<const Scene>(load_scene(offer.file, limits))});
  return comparison;
}

}  // namespace warpwalk
