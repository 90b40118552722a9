#include "app/explore/lineup_bar.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/error.h"

namespace warpwalk {
namespace {

constexpr TextStyle kChipText{13};
constexpr float kChipMargin = 11, kChipCross = 26;

// Returns whether it was pressed.
bool draw_chip_cross(Ui& ui, const RegionId& id, Rect area) {
  const Touch touch = ui.control(id, area);
  ui.canvas.icon(Icon::Cross, area.centre() - Point{2, 0}, 8, touch.hovered ? ui.theme.bad : ui.theme.muted);
  ui.tip(touch, {"Take it out of the comparison"});
  return touch.clicked;
}

// As many as fit. Returns the one whose cross was pressed; the first has none.
std::optional<std::size_t> draw_chips(Ui& ui, Rect area, const std::vector<std::string>& labels) {
  constexpr float kRoomForMore = 84;
  std::optional<std::size_t> removed;
  for (std::size_t index = 0; index < labels.size(); ++index) {
    const float end = index == 0 ? kChipMargin : kChipCross;
    const float width = kChipMargin + ui.canvas.measure(labels[index], kChipText) + 1 + end;
    if (width > area.w - (index + 1 < labels.size() ? kRoomForMore : 0)) {
      ui.canvas.text_if_fits(area, {fmt::format("and {} more", labels.size() - index)}, {13, ui.theme.muted});
      break;
    }
    Rect chip = area.cut_left(width, 6);
    ui.canvas.outline(chip, ui.theme.line, chip.h / 2);
    const Rect cross = chip.cut_right(end);
    chip.cut_left(kChipMargin);
    ui.canvas.text(chip, labels[index], kChipText);
    if (index > 0 && draw_chip_cross(ui, {"compare.remove", index}, cross)) removed = index;
  }
  return removed;
}

void draw_lineup_chips(Ui& ui, Rect area, Lineup& lineup, LineupBar::Scope scope) {
  const std::vector<Preset> presets = lineup.presets();
  std::vector<std::string> labels;
  for (const Preset& preset : presets) labels.push_back(preset.name);
  if (scope == LineupBar::Scope::GpusAndKernels)
    for (const auto& [offer, scene] : lineup.other_kernels()) labels.push_back(offer.label);
  const auto removed = draw_chips(ui, area, labels);
  if (!removed) return;
  if (*removed < presets.size())
    lineup.toggle_preset(presets[*removed]);
  else
    lineup.toggle_kernel(lineup.other_kernels()[*removed - presets.size()].offer);
}

void draw_preset_menu(Ui& ui, Rect area, Lineup& lineup) {
  const std::vector<Preset>& offers = lineup.presets_on_offer();
  const std::vector<Preset> chosen = lineup.presets();
  std::vector<MenuItem> items;
  for (std::size_t i = 0; i < offers.size(); ++i)
    items.push_back({.label = offers[i].name,
                     .detail = offers[i].year == 0 ? "" : std::to_string(offers[i].year),
                     .checked = std::ranges::count(chosen, offers[i].id, &Preset::id) > 0,
                     .starts_group = i > 0 && offers[i - 1].vendor != offers[i].vendor});
  if (const auto choice = ui.menu("compare.presets", area, "Add a GPU", std::move(items)))
    lineup.toggle_preset(offers[*choice]);
}

}  // namespace

void LineupBar::draw_kernel_menu(Ui& ui, Rect area, Lineup& lineup) {
  const std::vector<KernelOffer>& offers = lineup.kernels_on_offer();
  std::vector<MenuItem> items;
  for (const KernelOffer& offer : offers)
    items.push_back(
        {.label = offer.label,
         .detail = offer.file.empty() ? "same launch" : "",
         .checked = std::ranges::count(lineup.other_kernels(), offer, &Lineup::ChosenKernel::offer) > 0});
  const auto choice = ui.menu("compare.kernels", area, "Add a kernel", std::move(items));
  if (!choice) return;
  try {
    lineup.toggle_kernel(offers[*choice]);
    problem_.clear();
  } catch (const InputError& error) {
    problem_ = offers[*choice].label + " is not a scene: " + error.diagnostics().front().cause;
  }
}

void LineupBar::draw(Ui& ui, Rect area, Lineup& lineup, Scope scope) {
  if (scope == Scope::GpusAndKernels && !lineup.kernels_on_offer().empty())
    draw_kernel_menu(ui, area.cut_right(126, 6), lineup);
  draw_preset_menu(ui, area.cut_right(112, 10), lineup);
  if (problem_.empty()) return draw_lineup_chips(ui, area, lineup, scope);
  ui.canvas.text(area, problem_, {13, ui.theme.bad});
  if (ui.control({"compare.problem"}, area).clicked) problem_.clear();
}

}  // namespace warpwalk
