#include "app/compare_screen/compared_runs_bar.h"

#include <fmt/core.h>

#include <algorithm>

#include "app/state/catalogue.h"
#include "core/base/error.h"
#include "core/base/phrases.h"
#include "core/base/text.h"

namespace warpwalk {
namespace {

constexpr TextStyle kChipText{font::kBody};
constexpr float kChipMargin = 10, kChipCross = 24;

// Returns whether it was pressed.
bool draw_chip_cross(Ui& ui, const RegionId& id, Rect area) {
  const Touch touch = ui.pad(id, area, {}, {}, 0);
  ui.canvas.icon(Icon::Cross, area.centre() - Point{2, 0}, 8, touch.hovered ? ui.theme.bad : ui.theme.muted);
  ui.tip(touch, {"Take it out of the comparison"});
  return touch.clicked;
}

// As many as fit. Returns the one whose cross was pressed; the first has none.
std::optional<std::size_t> draw_chips(Ui& ui, Rect area, const std::vector<std::string>& labels) {
  constexpr float kRoomForMore = 84;
  const auto end_of = [](std::size_t index) { return index == 0 ? kChipMargin : kChipCross; };
  const auto width_of = [&](std::size_t index) {
    return kChipMargin + ui.canvas.measure(labels[index], kChipText) + end_of(index);
  };
  float spare = area.w + gap::kTight;
  for (std::size_t index = 0; index < labels.size(); ++index) spare -= width_of(index) + gap::kTight;
  std::optional<std::size_t> removed;
  for (std::size_t index = 0; index < labels.size(); ++index) {
    const float end = end_of(index), width = width_of(index);
    if (spare < 0 && width > area.w - kRoomForMore) {
      ui.canvas.text_if_fits(area, {fmt::format("and {} more", labels.size() - index)},
                             {font::kBody, ui.theme.muted});
      break;
    }
    Rect chip = area.cut_left(width, gap::kTight);
    ui.canvas.outline(chip, ui.theme.line, chip.h / 2);
    const Rect cross = chip.cut_right(end);
    chip.cut_left(kChipMargin);
    ui.canvas.text(chip, labels[index], kChipText);
    if (index > 0 && draw_chip_cross(ui, {"compare.remove", index}, cross)) removed = index;
  }
  return removed;
}

void draw_compared_chips(const PanelContext& panel, Rect area, const ComparedRuns& compared, Compared scope) {
  const std::vector<Preset> presets = compared.presets();
  std::vector<std::string> labels;
  for (const Preset& preset : presets) labels.push_back(preset.name);
  if (scope == Compared::GpusAndKernels)
    for (const ComparedKernel& kernel : compared.other_kernels()) labels.push_back(ticked(kernel.name));
  const auto removed = draw_chips(panel.ui, area, labels);
  if (!removed) return;
  const Comparison& comparison = panel.state.comparison();
  panel.ask(
      *removed < presets.size()
          ? with_gpu_toggled(comparison, presets[*removed])
          : with_kernel_toggled(comparison, {compared.other_kernels()[*removed - presets.size()].name}, {}));
}

void draw_gpu_menu(const PanelContext& panel, Rect area, const ComparedRuns& compared) {
  constexpr const char* kName = "compare.presets";
  std::vector<MenuItem> items{{}};
  if (panel.ui.is_open(kName)) {
    const std::vector<Preset>& offers = offered_presets();
    const std::vector<Preset> chosen = compared.presets();
    items.clear();
    for (std::size_t i = 0; i < offers.size(); ++i)
      items.push_back({.label = offers[i].name,
                       .detail = offers[i].year == 0 ? "" : std::to_string(offers[i].year),
                       .checked = std::ranges::count(chosen, offers[i].id, &Preset::id) > 0,
                       .starts_group = i > 0 && offers[i - 1].vendor != offers[i].vendor});
  }
  if (const auto choice = panel.ui.menu(kName, area, "Add a GPU", items))
    panel.ask(with_gpu_toggled(panel.state.comparison(), offered_presets()[*choice]));
}

void draw_kernel_menu(const PanelContext& panel, Rect area, const ComparedRuns& compared) {
  const std::vector<KernelOffer>& offers = compared.kernels_on_offer();
  std::vector<MenuItem> items;
  for (const KernelOffer& offer : offers)
    items.push_back({ticked(offer.name), offer.file.empty() ? "same launch" : "",
                     std::ranges::count(compared.other_kernels(), offer.name, &ComparedKernel::name) > 0});
  const auto choice = panel.ui.menu("compare.kernels", area, "Add a kernel", items);
  if (!choice) return;
  try {
    panel.ask(with_kernel_toggled(panel.state.comparison(), offers[*choice], compared.setup().limits));
  } catch (const InputError& error) {
    panel.ask(Notice{items[*choice].label + " is not a scene: " + error.diagnostics().front().cause, true});
  }
}

}  // namespace

std::string build_words(Build build) { return build_names()[static_cast<int>(build)] + " build"; }

void draw_build_menu(const PanelContext& panel, Rect& row) {
  const Build build = panel.state.comparison().build;
  const std::vector<MenuItem> items{
      {capitalised(build_words(Build::Optimised)), "as a card runs it", build == Build::Optimised},
      {capitalised(build_words(Build::Written)), "every branch and access", build == Build::Written}};
  if (const auto choice = panel.ui.menu("compare.build", row.cut_right(110, gap::kSnug),
                                        capitalised(build_names()[static_cast<int>(build)]), items)) {
    Comparison comparison = panel.state.comparison();
    comparison.build = static_cast<Build>(*choice);
    panel.ask(std::move(comparison));
  }
}

void draw_compared_runs_bar(const PanelContext& panel, Rect area, const ComparedRuns& compared,
                            Compared scope) {
  if (scope == Compared::GpusAndKernels && !compared.kernels_on_offer().empty())
    draw_kernel_menu(panel, area.cut_right(120, gap::kSnug), compared);
  draw_gpu_menu(panel, area.cut_right(106, gap::kWide), compared);
  draw_compared_chips(panel, area, compared, scope);
}

}  // namespace warpwalk
