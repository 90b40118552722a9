#include "app/panels/occupancy_panel.h"

#include <fmt/core.h>

#include "app/panels/panel_list.h"
#include "core/base/phrases.h"
#include "core/base/text.h"

namespace warpwalk {
namespace {

struct Knob {
  std::string_view label;
  double value, least, most, step;
  std::string text;
  void (*set)(BlockNeeds&, double);
};

// The curve shows the occupancy at every position of the slider under it.
void draw_knob(const PanelContext& panel, Rect area, Knob knob, std::size_t index) {
  constexpr int kSamples = 64;
  Canvas& canvas = panel.canvas;
  Rect title = area.cut_top(tall::kRow, gap::kHair);
  title.cut_right(canvas.text(title, knob.text, {font::kBody, {}, Face::Bold, Align::Right}), gap::kSnug);
  canvas.text(title, knob.label, {font::kBody, panel.theme.muted});
  if (panel.ui.slider({"knob", index}, area.cut_bottom(18), knob.value, knob.least, knob.most, knob.step))
    knob.set(panel.memory.what_if, knob.value);
  const Rect plot = area.inset(gap::kSnug, 0);
  canvas.box(plot, panel.theme.well, 3);
  const auto fraction_at = [&](double value) {
    BlockNeeds needs = panel.memory.what_if;
    knob.set(needs, value);
    return static_cast<float>(occupancy(panel.frame.preset(), needs).fraction);
  };
  std::vector<Point> curve;
  for (int i = 0; i <= kSamples; ++i) {
    const float t = static_cast<float>(i) / kSamples;
    const Point point =
        plot.inset(0, gap::kHair)
            .at(t, 1 - fraction_at(knob.least +
                                   std::round(t * (knob.most - knob.least) / knob.step) * knob.step));
    if (!curve.empty()) {
      const Point last = curve.back();
      const bool jumps = last.y != point.y;
      if (!jumps && i < kSamples) continue;
      canvas.box({last.x, last.y, point.x - last.x, plot.bottom() - last.y}, panel.theme.accent.faded(0.16F));
      if (jumps) curve.push_back({point.x, last.y});
    }
    curve.push_back(point);
  }
  canvas.polyline(curve, panel.theme.accent, 1.3F);
  const auto t = static_cast<float>(
      std::clamp((knob.value - knob.least) / std::max(1.0, knob.most - knob.least), 0.0, 1.0));
  canvas.glow(plot.inset(0, gap::kHair).at(t, 1 - fraction_at(knob.value)), 3, panel.theme.good);
}

// Takes its room from the top of `area`.
void draw_limiters(const PanelContext& panel, Rect& area, const Occupancy& result) {
  Canvas& canvas = panel.canvas;
  const Theme& theme = panel.theme;
  canvas.text(area.cut_top(18, gap::kHair), "Blocks that each allows", {font::kSmall, theme.muted});
  const std::array allowed{result.by_warps, result.by_blocks, result.by_registers, result.by_shared_memory};
  float scale = 1;
  for (const auto blocks : allowed)
    if (blocks != kNoLimit) scale = std::max(scale, static_cast<float>(blocks));
  for (std::size_t i = 0; i < allowed.size(); ++i) {
    const bool limits = result.limiter == static_cast<Limiter>(i);
    Rect row = area.cut_top(19);
    canvas.text(row.cut_left(row.w * 0.58F, gap::kTight), limiter_name(static_cast<Limiter>(i)),
                {font::kSmall, limits ? theme.warning : theme.text, limits ? Face::Bold : Face::Regular});
    canvas.text(row.cut_right(32, gap::kTight), allowed[i] == kNoLimit ? "any" : std::to_string(allowed[i]),
                {font::kSmall, limits ? theme.warning : theme.muted, Face::Regular, Align::Right});
    if (allowed[i] == kNoLimit)
      canvas.hatch(row.with_height(6), theme.waiting);  // No length would be true.
    else
      canvas.meter(row.with_height(6), static_cast<float>(allowed[i]) / scale,
                   limits ? theme.warning : theme.waiting);
  }
}

float draw_calculator(const PanelContext& panel, Rect area) {
  Canvas& canvas = panel.canvas;
  const Theme& theme = panel.theme;
  const Preset& preset = panel.frame.preset();
  const BlockNeeds& needs = panel.memory.what_if;
  const BlockNeeds actual = needs_of(panel.frame.plan());
  const Occupancy result = occupancy(preset, needs);
  const float top = area.y;
  Rect heading = area.cut_top(38);
  const bool changed = needs.threads != actual.threads ||
                       needs.registers_per_thread != actual.registers_per_thread ||
                       needs.shared_bytes != actual.shared_bytes;
  if (Rect corner = heading.with_height(tall::kHeading);
      changed && panel.link({"knob.reset"}, corner, "This launch"))
    panel.memory.what_if = actual;
  canvas.text(heading, percent(result.fraction),
              {font::kDisplay, changed ? theme.warning : theme.accent, Face::Bold});
  area.cut_top(
      canvas.paragraph(area,
                       result.blocks_per_multiprocessor == 0
                           ? capitalised(result.why_none)
                           : fmt::format("{}{} of {} warp slots, in {}.", changed ? "What if: " : "",
                                         result.warps_per_multiprocessor, preset.occupancy.warp_slots,
                                         counted(result.blocks_per_multiprocessor, "block")),
                       {font::kBody}),
      gap::kUsual);
  draw_limiters(panel, area, result);
  area.cut_top(8);
  const double width = preset.multiprocessor.warp_width;
  const std::array<Knob, 3> knobs{{
      {"Threads per block", static_cast<double>(needs.threads), width,
       static_cast<double>(preset.limits.threads_per_block), width, with_commas(needs.threads),
       [](BlockNeeds& n, double value) { n.threads = static_cast<std::uint64_t>(value); }},
      {changed || panel.frame.plan().launch.registers ? "Registers each" : "Registers (estimate)",
       static_cast<double>(needs.registers_per_thread), 1,
       static_cast<double>(preset.limits.registers_per_thread), 1, with_commas(needs.registers_per_thread),
       [](BlockNeeds& n, double value) { n.registers_per_thread = static_cast<std::uint32_t>(value); }},
      {"Shared memory", static_cast<double>(needs.shared_bytes), 0,
       static_cast<double>(preset.limits.shared_bytes_per_block), 256, format_bytes(needs.shared_bytes),
       [](BlockNeeds& n, double value) { n.shared_bytes = static_cast<std::uint64_t>(value); }},
  }};
  const float each = std::clamp(area.h / 3 - 6, 76.F, 130.F);
  for (std::size_t i = 0; i < knobs.size(); ++i)
    draw_knob(panel, area.cut_top(each, gap::kSnug), knobs[i], i);
  return area.y - top - 6;
}

}  // namespace

BlockNeeds needs_of(const Plan& plan) {
  return {plan.threads_per_block, plan.occupancy.registers_per_thread, plan.shared_bytes,
          plan.program().parameter_bytes};
}

void draw_occupancy_panel(const PanelContext& panel, Rect /*header*/, Rect area) {
  panel.ui.scrolling("occupancy", area, [&](Rect room) { return draw_calculator(panel, room); });
}

}  // namespace warpwalk
