#include "app/explore/lineup.h"

#include <algorithm>
#include <filesystem>

#include "app/desk/catalogue.h"
#include "core/base/phrases.h"
#include "core/preset/load.h"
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
    if (kernel.name != running.name && scene.steps.empty())
      offers.push_back({ticked(kernel.name), kernel.name});
  for (const std::filesystem::path& file : scenes_beside(scene.file))
    offers.push_back({ticked(file.filename().string()), "", file.string()});
  return offers;
}

Scene with_kernel(Scene scene, const std::string& kernel) {
  scene.kernel = kernel;
  return scene;
}

}  // namespace

void Lineup::follow(const std::shared_ptr<const Loaded>& loaded) {
  if (loaded == loaded_) return;
  if (!loaded_)
    for (const char* id : {"g80", "gt200", "c2050", "h100"}) others_.push_back(load_preset(id));
  if (loaded_ && loaded_->setup.scene.file != loaded->setup.scene.file) kernels_.clear();
  loaded_ = loaded;
  known_ = offered_presets();
  offers_ = kernel_offers(*loaded);
  // A kernel may have become the open one, or have been renamed. An edit to the source reaches the others.
  std::erase_if(kernels_,
                [&](const ChosenKernel& chosen) { return std::ranges::count(offers_, chosen.offer) == 0; });
  for (auto& [offer, scene] : kernels_)
    if (offer.file.empty()) scene = with_kernel(setup().scene, offer.kernel);
  ++version_;
}

std::vector<Preset> Lineup::presets() const {
  std::vector<Preset> all = {loaded_->plan->preset()};
  for (const Preset& other : others_)
    if (other.id != all.front().id) all.push_back(other);
  return all;
}

std::vector<Scene> Lineup::scenes() const {
  std::vector<Scene> all = {loaded_->setup.scene};
  if (all.front().steps.empty() && all.front().kernel.empty())
    all.front().kernel = loaded_->plan->launch.kernel->name;
  for (const auto& [offer, scene] : kernels_) all.push_back(scene);
  for (Scene& scene : all) scene.expect = {};  // They were written for one GPU.
  return all;
}

std::vector<Trial> Lineup::trials() const { return cross_trials(scenes(), presets()); }

void Lineup::toggle_preset(const Preset& preset) {
  if (std::erase_if(others_, [id = preset.id](const Preset& other) { return other.id == id; }) == 0)
    others_.push_back(preset);
  ++version_;
}

void Lineup::toggle_kernel(KernelOffer offer) {
  if (std::erase_if(kernels_, [&](const ChosenKernel& chosen) { return chosen.offer == offer; }) == 0) {
    Scene scene = offer.file.empty() ? with_kernel(setup().scene, offer.kernel)
                                     : load_scene(offer.file, setup().limits);
    if (kernels_.empty()) others_.clear();  // Kernels are best told apart on one GPU.
    kernels_.push_back({std::move(offer), std::move(scene)});
  }
  ++version_;
}

}  // namespace warpwalk
