// What limits a kernel: the occupancy calculator with its curves, and the roofline.
#include "app/panels/panels.h"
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
  Rect title = area.cut_top(20, 2);
  title.cut_right(canvas.text(title, knob.text, {13, {}, Face::Bold, Align::Right}), 6);
  canvas.text(title, knob.label, {13, panel.theme.muted});
  if (panel.ui.slider({"knob", index}, area.cut_bottom(18), knob.value, knob.least, knob.most, knob.step))
    knob.set(panel.state.what_if, knob.value);
  const Rect plot = area.inset(7, 0);
  canvas.box(plot, panel.theme.well, 3);
  const auto fraction_at = [&](double value) {
    BlockNeeds needs = panel.state.what_if;
    knob.set(needs, value);
    return static_cast<float>(occupancy(panel.frame.preset(), needs).fraction);
  };
  std::vector<Point> curve;
  for (int i = 0; i <= kSamples; ++i) {
    const float t = static_cast<float>(i) / kSamples;
    const Point point = plot.inset(0, 2).at(
        t, 1 - fraction_at(knob.least + std::round(t * (knob.most - knob.least) / knob.step) * knob.step));
    if (curve.empty() || curve.back().y != point.y || i == kSamples) {
      if (!curve.empty())
        canvas.box({curve.back().x, curve.back().y, point.x - curve.back().x, plot.bottom() - curve.back().y},
                   panel.theme.accent.faded(0.16F));
      if (!curve.empty() && curve.back().y != point.y) curve.push_back({point.x, curve.back().y});
      curve.push_back(point);
    }
  }
  canvas.polyline(curve, panel.theme.accent, 1.3F);
  const auto t = static_cast<float>(
      std::clamp((knob.value - knob.least) / std::max(1.0, knob.most - knob.least), 0.0, 1.0));
  canvas.glow(plot.inset(0, 2).at(t, 1 - fraction_at(knob.value)), 3, panel.theme.good);
}

float draw_calculator(const PanelContext& panel, Rect area) {
  Canvas& canvas = panel.canvas;
  const Theme& theme = panel.theme;
  const Preset& preset = panel.frame.preset();
  const BlockNeeds& needs = panel.state.what_if;
  const BlockNeeds actual = needs_of(panel.frame.plan());
  const Occupancy result = occupancy(preset, needs);
  const float top = area.y;
  Rect heading = area.cut_top(38);
  const bool changed = needs.threads != actual.threads ||
                       needs.registers_per_thread != actual.registers_per_thread ||
                       needs.shared_bytes != actual.shared_bytes;
  if (Rect corner = heading.with_height(22); changed && panel.link({"knob.reset"}, corner, "This launch"))
    panel.state.what_if = actual;
  canvas.text(heading, percent(result.fraction), {30, changed ? theme.warning : theme.accent, Face::Bold});
  area.cut_top(
      canvas.paragraph(area,
                       result.blocks_per_multiprocessor == 0
                           ? capitalised(result.why_none)
                           : fmt::format("{}{} of {} warp slots, in {}.", changed ? "What if: " : "",
                                         result.warps_per_multiprocessor, preset.occupancy.warp_slots,
                                         counted(result.blocks_per_multiprocessor, "block")),
                       {13}),
      8);
  canvas.text(area.cut_top(18, 2), "Blocks that each allows", {12.5F, theme.muted});
  const std::array allowed{result.by_warps, result.by_blocks, result.by_registers, result.by_shared_memory};
  const float scale = 3 * static_cast<float>(std::max(1U, result.blocks_per_multiprocessor));
  for (std::size_t i = 0; i < allowed.size(); ++i) {
    const bool limits = result.limiter == static_cast<Limiter>(i);
    Rect row = area.cut_top(19);
    canvas.text(row.cut_left(row.w * 0.58F, 4), limiter_name(static_cast<Limiter>(i)),
                {12.5F, limits ? theme.warning : theme.text, limits ? Face::Bold : Face::Regular});
    canvas.text(row.cut_right(32, 4), allowed[i] == kNoLimit ? "any" : std::to_string(allowed[i]),
                {12.5F, limits ? theme.warning : theme.muted, Face::Regular, Align::Right});
    panel.ui.meter(row.with_height(6), static_cast<float>(allowed[i]) / scale,
                   limits ? theme.warning : theme.waiting);
  }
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
  for (std::size_t i = 0; i < knobs.size(); ++i) draw_knob(panel, area.cut_top(each, 6), knobs[i], i);
  return area.y - top - 6;
}

std::string power_text(int exponent) {
  return exponent >= 3 ? fmt::format("{:.0f}k", std::pow(10, exponent - 3))
                       : fmt::format("{:g}", std::pow(10, exponent));
}

float draw_roof(const PanelContext& panel, Rect area, std::span<const RoofPoint> others) {
  Canvas& canvas = panel.canvas;
  const Theme& theme = panel.theme;
  const Preset& preset = panel.frame.preset();
  const Survey& survey = *panel.frame.survey;
  const float top = area.y;
  const double peak = 2e-3 * preset.cores() * preset.clock_mhz;  // GFLOP/s, with a multiply-add as two.
  const double bandwidth = preset.dram.gigabytes_per_second;
  const auto operations = static_cast<double>(survey.counters[Counter::FloatOperations]);
  const bool has_point = operations > 0 && survey.dram_bytes > 0 && survey.complete;
  const double intensity = has_point ? operations / static_cast<double>(survey.dram_bytes) : 1;
  const double speed =
      has_point ? operations * preset.clock_mhz * 1e-3 / static_cast<double>(survey.cycles) : peak;
  const auto intensity_of = [](const RoofPoint& run) { return run.operations / run.dram_bytes; };
  const auto speed_of = [&](const RoofPoint& run) {
    return run.operations * preset.clock_mhz * 1e-3 / run.cycles;
  };
  std::vector<RoofPoint> placed{others.begin(), others.end()};
  std::erase_if(placed, [](const RoofPoint& run) { return run.operations == 0 || run.dram_bytes == 0; });
  double least = std::min(0.1, intensity), most = std::max(peak / bandwidth * 3, intensity), slowest = speed;
  for (const RoofPoint& run : placed) {
    least = std::min(least, intensity_of(run));
    most = std::max(most, intensity_of(run));
    slowest = std::min(slowest, speed_of(run));
  }
  const double left = std::floor(std::log10(least)), right = std::ceil(std::log10(most));
  const double low = std::floor(std::min(std::log10(slowest), std::log10(bandwidth) + left));
  const double high = std::log10(peak) + 0.5;

  canvas.text(area.cut_top(18, 4), "GFLOP/s", {12, theme.muted});
  Rect plot = area.cut_top(std::min(area.w, 260.F), 22);
  plot.cut_left(32);
  plot.cut_right(8);
  const auto at = [&](double x, double y) {
    return plot.at(static_cast<float>((x - left) / (right - left)),
                   static_cast<float>((high - y) / (high - low)));
  };
  canvas.box(plot, theme.well, 4);
  for (int y = static_cast<int>(low); y < high; ++y) {
    canvas.box({plot.x, at(left, y).y, plot.w, 1}, theme.raised);
    canvas.text({plot.x - 38, at(left, y).y - 7, 34, 14}, power_text(y),
                {11.5F, theme.muted, Face::Regular, Align::Right});
  }
  for (int x = static_cast<int>(left); x <= right; ++x) {
    canvas.box({at(x, low).x, plot.y, 1, plot.h}, theme.raised);
    if (right - left < 6 || x % 2 == 0)
      canvas.text({at(x, low).x - 18, plot.bottom() + 6, 36, 14}, power_text(x),
                  {11.5F, theme.muted, Face::Regular, Align::Centre});
  }
  const Point ridge = at(std::log10(peak / bandwidth), std::log10(peak));
  canvas.line(at(left, std::log10(bandwidth) + left), ridge, theme.warning, 2.2F);
  canvas.line(ridge, at(right, std::log10(peak)), theme.good, 2.2F);
  canvas.text(area.cut_top(16, 10), "operations per byte of DRAM",
              {12, theme.muted, Face::Regular, Align::Right});
  std::string text = fmt::format(
      "The slope is DRAM, at {} GB/s. The flat roof is the lanes, at {} GFLOP/s in single precision.\n\n",
      with_commas(std::llround(bandwidth)), with_commas(std::llround(peak)));
  for (const RoofPoint& run : placed) {
    const Point point = at(std::log10(intensity_of(run)), std::log10(speed_of(run)));
    canvas.disc(point, 4, theme.muted);
    canvas.text({point.x + 10, point.y - 4, 160, 18}, run.label, {13, {}, Face::Bold});
  }
  if (has_point) {
    const double roof = std::min(peak, bandwidth * intensity);
    const Point point = at(std::log10(intensity), std::log10(speed));
    canvas.line(point, at(std::log10(intensity), std::log10(roof)), theme.faint);
    canvas.glow(point, 4.5F, theme.accent);
    text += fmt::format(
        "This run does {} operations per byte, which puts it under the {}. It reaches {} GFLOP/s as "
        "modelled, {} of that limit.",
        short_number(intensity, 5), roof < peak ? "slope" : "flat roof", short_number(speed, 5),
        percent(speed / roof));
  } else {
    text += !survey.complete  ? "The kernel's point appears once the whole run is known."
            : operations == 0 ? "This kernel does no floating-point arithmetic, so it has no point here."
                              : "This run moves no bytes to or from DRAM, so it has no point here.";
  }
  return area.y - top + canvas.paragraph(area, text, {13});
}

}  // namespace

BlockNeeds needs_of(const Plan& plan) {
  return {plan.threads_per_block, plan.occupancy.registers_per_thread, plan.shared_bytes,
          plan.program().parameter_bytes};
}

void draw_occupancy(const PanelContext& panel, Rect area) {
  panel.ui.scrolling("occupancy", area, [&](Rect room) { return draw_calculator(panel, room); });
}

void draw_roofline(const PanelContext& panel, Rect area, std::span<const RoofPoint> others) {
  panel.ui.scrolling("roofline", area, [&](Rect room) { return draw_roof(panel, room, others); });
}

}  // namespace warpwalk
