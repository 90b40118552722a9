#include "app/explore/lineup.h"

#include <fmt/core.h>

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

// Returns whether its cross was pressed.
bool draw_lineup_chip(Ui& ui, Rect chip, const std::string& label, const RegionId& id, bool removable) {
  ui.canvas.outline(chip, ui.theme.line, chip.h / 2);
  const Rect cross = chip.cut_right(removable ? 26 : 11);
  chip.cut_left(11);
  ui.canvas.text(chip, label, {13});
  if (!removable) return false;
  const Touch touch = ui.control(id, cross);
  ui.canvas.icon(Icon::Cross, cross.centre() - Point{2, 0}, 8, touch.hovered ? ui.theme.bad : ui.theme.muted);
  ui.tip(touch, {"Take it out of the comparison"});
  return touch.clicked;
}

}  // namespace

void Lineup::follow(const std::shared_ptr<const Loaded>& loaded) {
  if (loaded == loaded_) return;
  if (!loaded_)
    for (const char* id : {"g80", "gt200", "c2050", "h100"}) others_.push_back(load_preset(id));
  const Scene& scene = loaded->setup.scene;
  if (loaded_ && loaded_->setup.scene.file != scene.file) kernels_.clear();
  loaded_ = loaded;
  known_ = offered_presets();
  offers_.clear();
  const Kernel& running = *loaded->plan->launch.kernel;
  for (const KernelSignature& kernel : running.compiled->kernels)
    if (kernel.name != running.name && scene.steps.empty())
      offers_.push_back({ticked(kernel.name), kernel.name});
  for (const std::filesystem::path& file : scenes_beside(scene.file))
    offers_.push_back({ticked(file.filename().string()), "", file.string()});
  // An edit to the source reaches the other kernels in it.
  for (auto& [offer, other] : kernels_)
    if (offer.file.empty()) (other = scene).kernel = offer.kernel;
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

void Lineup::toggle_preset(const std::string& id) {
  if (std::erase_if(others_, [&](const Preset& other) { return other.id == id; }) == 0)
    others_.push_back(*std::ranges::find(known_, id, &Preset::id));
  ++version_;
}

void Lineup::toggle_kernel(const KernelOffer& offer) {
  problem_.clear();
  ++version_;
  if (std::erase_if(kernels_,
                    [label = offer.label](const auto& chosen) { return chosen.first.label == label; }) > 0)
    return;
  try {
    Scene scene = offer.file.empty() ? setup().scene : load_scene(offer.file, setup().limits);
    if (offer.file.empty()) scene.kernel = offer.kernel;
    if (kernels_.empty()) others_.clear();  // Kernels are best told apart on one GPU.
    kernels_.emplace_back(offer, std::move(scene));
  } catch (const InputError& error) {
    problem_ = offer.label + " is not a scene: " + error.diagnostics().front().cause;
  }
}

void Lineup::draw_preset_menu(Ui& ui, Rect area) {
  std::vector<MenuItem> items;
  for (const Preset& preset : known_) {
    const bool chosen =
        preset.id == loaded_->plan->preset().id || std::ranges::count(others_, preset.id, &Preset::id) > 0;
    items.push_back({preset.name, preset.year == 0 ? "" : std::to_string(preset.year), chosen,
                     !items.empty() && (&preset - 1)->vendor != preset.vendor});
  }
  if (const auto choice = ui.menu("compare.presets", area, "Add a GPU", std::move(items)))
    toggle_preset(known_[*choice].id);
}

void Lineup::draw_kernel_menu(Ui& ui, Rect area) {
  std::vector<MenuItem> items;
  for (const KernelOffer& offer : offers_) {
    const bool chosen =
        std::ranges::any_of(kernels_, [&](const auto& kernel) { return kernel.first.label == offer.label; });
    items.push_back({offer.label, offer.file.empty() ? "same launch" : "", chosen});
  }
  if (const auto choice = ui.menu("compare.kernels", area, "Add a kernel", std::move(items)))
    toggle_kernel(offers_[*choice]);
}

void Lineup::draw_chips(Ui& ui, Rect area, bool with_kernels) {
  std::vector<std::string> labels;
  const std::vector<Preset> all = presets();
  for (const Preset& preset : all) labels.push_back(preset.name);
  if (with_kernels)
    for (const auto& [offer, scene] : kernels_) labels.push_back(offer.label);
  for (std::size_t index = 0; index < labels.size(); ++index) {
    const float width = ui.canvas.measure(labels[index], {13}) + (index == 0 ? 23 : 38);
    if (width > area.w - (index + 1 < labels.size() ? 84 : 0)) {
      ui.canvas.text_if_fits(area, {fmt::format("and {} more", labels.size() - index)}, {13, ui.theme.muted});
      return;
    }
    if (!draw_lineup_chip(ui, area.cut_left(width, 6), labels[index], {"compare.remove", index}, index > 0))
      continue;
    if (index < all.size())
      toggle_preset(all[index].id);
    else
      toggle_kernel(KernelOffer(kernels_[index - all.size()].first));
  }
}

void Lineup::draw(Ui& ui, Rect area, bool with_kernels) {
  if (with_kernels && !offers_.empty()) draw_kernel_menu(ui, area.cut_right(126, 6));
  draw_preset_menu(ui, area.cut_right(112, 10));
  if (problem_.empty()) return draw_chips(ui, area, with_kernels);
  ui.canvas.text(area, problem_, {13, ui.theme.bad});
  if (ui.control({"compare.problem"}, area).clicked) problem_.clear();
}

}  // namespace warpwalk
