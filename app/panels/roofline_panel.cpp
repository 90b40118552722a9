#include "app/panels/roofline_panel.h"

#include <fmt/core.h>

#include "app/panels/panel_list.h"
#include "core/base/phrases.h"
#include "core/narration/words.h"

namespace warpwalk {
namespace {

struct Roof {
  double peak, bandwidth;  // GFLOP/s, with a multiply-add as two, and GB/s.

  [[nodiscard]] double ridge() const { return peak / bandwidth; }
  [[nodiscard]] double limit_at(double intensity) const { return std::min(peak, bandwidth * intensity); }
};

struct PlottedRun {
  std::string label;
  double intensity, speed;  // Operations per byte, and GFLOP/s.
};

std::optional<PlottedRun> plotted(const RoofPoint& run, const Preset& preset) {
  if (run.operations == 0 || run.dram_bytes == 0) return std::nullopt;
  return PlottedRun{run.label, run.operations / run.dram_bytes,
                    run.operations * preset.clock_mhz * 1e-3 / run.cycles};
}

struct LogPlot {
  Rect area;
  double left, right, low, high;  // As powers of ten.

  [[nodiscard]] Point at_powers(double x, double y) const {
    return area.at(static_cast<float>((x - left) / (right - left)),
                   static_cast<float>((high - y) / (high - low)));
  }
  [[nodiscard]] Point at(double intensity, double speed) const {
    return at_powers(std::log10(intensity), std::log10(speed));
  }
};

// Whole powers of ten, which hold the ridge and every run.
LogPlot plot_around(Rect area, const Roof& roof, std::span<const PlottedRun> runs) {
  double least = 0.1, most = 3 * roof.ridge(), slowest = roof.peak;
  for (const PlottedRun& run : runs) {
    least = std::min(least, run.intensity);
    most = std::max(most, run.intensity);
    slowest = std::min(slowest, run.speed);
  }
  const double left = std::floor(std::log10(least));
  return {area, left, std::ceil(std::log10(most)),
          std::floor(std::min(std::log10(slowest), std::log10(roof.bandwidth) + left)),
          std::log10(roof.peak) + 0.5};
}

std::string power_text(int exponent) {
  return exponent >= 3 ? fmt::format("{:.0f}k", std::pow(10, exponent - 3))
                       : fmt::format("{:g}", std::pow(10, exponent));
}

void draw_log_axes(Canvas& canvas, const LogPlot& plot) {
  const Theme& theme = canvas.theme();
  const Rect area = plot.area;
  canvas.box(area, theme.well, corner::kRow);
  for (int power = static_cast<int>(plot.low); power < plot.high; ++power) {
    const float y = plot.at_powers(plot.left, power).y;
    canvas.box({area.x, y, area.w, 1}, theme.raised);
    canvas.text({area.x - 38, y - 7, 34, 14}, power_text(power),
                {font::kFine, theme.muted, Face::Regular, Align::Right});
  }
  for (int power = static_cast<int>(plot.left); power <= plot.right; ++power) {
    const float x = plot.at_powers(power, plot.low).x;
    canvas.box({x, area.y, 1, area.h}, theme.raised);
    if (plot.right - plot.left < 6 || power % 2 == 0)
      canvas.text({x - 18, area.bottom() + 6, 36, 14}, power_text(power),
                  {font::kFine, theme.muted, Face::Regular, Align::Centre});
  }
}

std::string roof_verdict(const Roof& roof, const Survey& survey, const std::optional<PlottedRun>& run) {
  if (!survey.complete) return "The kernel's point appears once the whole run is known.";
  if (survey.counters[Counter::FloatOperations] == 0)
    return "This kernel does no floating-point arithmetic, so it has no point here.";
  if (!run) return "This run moves no bytes to or from DRAM, so it has no point here.";
  const double limit = roof.limit_at(run->intensity);
  return fmt::format(
      "This run does {} operations per byte, which puts it under the {}. It reaches {} GFLOP/s as "
      "modelled, {} of that limit.",
      short_number(run->intensity, 5), limit < roof.peak ? "slope" : "flat roof", short_number(run->speed, 5),
      percent(run->speed / limit));
}

std::string upper_roof_text(PairedFloats pairing, const Roof& roof) {
  if (pairing == PairedFloats::None) return "";
  return fmt::format(
      " The fainter roof is the advertised {} GFLOP/s. It needs {}, which the model never does.",
      with_commas(std::llround(2 * roof.peak)),
      pairing == PairedFloats::Packed ? "two floats packed into every instruction"
                                      : "two independent instructions issued as a pair every time");
}

// Returns the height used.
float draw_roof(const PanelContext& panel, Rect area, std::span<const RoofPoint> others) {
  Canvas& canvas = panel.canvas;
  const Theme& theme = panel.theme;
  const Preset& preset = panel.frame.preset();
  const Survey& survey = *panel.frame.survey;
  const Roof roof{2e-3 * preset.cores() * preset.clock_mhz, preset.dram.gigabytes_per_second};
  const RoofPoint totals{"", static_cast<double>(survey.counters[Counter::FloatOperations]),
                         static_cast<double>(survey.dram_bytes), static_cast<double>(survey.cycles)};
  const std::optional<PlottedRun> own = survey.complete ? plotted(totals, preset) : std::nullopt;
  std::vector<PlottedRun> runs;
  for (const RoofPoint& other : others)
    if (const auto run = plotted(other, preset)) runs.push_back(*run);
  const std::size_t other_count = runs.size();
  if (own) runs.push_back(*own);

  const float top = area.y;
  canvas.text(area.cut_top(18, gap::kTight), "GFLOP/s", {font::kSmall, theme.muted});
  Rect room = area.cut_top(std::min(area.w, 260.F), gap::kBroad);
  room.cut_left(32);
  room.cut_right(8);
  const LogPlot plot = plot_around(room, roof, runs);
  draw_log_axes(canvas, plot);
  const Point ridge = plot.at(roof.ridge(), roof.peak);
  canvas.line(plot.at_powers(plot.left, std::log10(roof.bandwidth) + plot.left), ridge, theme.warning, 2.2F);
  canvas.line(ridge, plot.at_powers(plot.right, std::log10(roof.peak)), theme.good, 2.2F);
  const PairedFloats pairing = preset.multiprocessor.paired_floats;
  if (pairing != PairedFloats::None) {
    const Point upper = plot.at(2 * roof.ridge(), 2 * roof.peak);
    canvas.line(ridge, upper, theme.warning.faded(0.5F), 1.5F);
    canvas.line(upper, plot.at_powers(plot.right, std::log10(2 * roof.peak)), theme.good.faded(0.5F), 1.5F);
  }
  canvas.text(area.cut_top(16, gap::kUsual), "operations per byte of DRAM",
              {font::kSmall, theme.muted, Face::Regular, Align::Right});
  for (const PlottedRun& run : std::span(runs).first(other_count)) {
    const Point point = plot.at(run.intensity, run.speed);
    canvas.disc(point, 4, theme.muted);
    canvas.text({point.x + 10, point.y - 4, 160, 18}, run.label, {font::kBody, {}, Face::Bold});
  }
  if (own) {
    const Point point = plot.at(own->intensity, own->speed);
    canvas.line(point, plot.at(own->intensity, roof.limit_at(own->intensity)), theme.faint);
    canvas.glow(point, 4.5F, theme.accent);
  }
  const std::string text = fmt::format(
      "The slope is DRAM, at {} GB/s. The flat roof is the lanes, at {} GFLOP/s in single precision.{}\n\n{}",
      with_commas(std::llround(roof.bandwidth)), with_commas(std::llround(roof.peak)),
      upper_roof_text(pairing, roof), roof_verdict(roof, survey, own));
  return area.y - top + canvas.paragraph(area, text, {font::kBody});
}

}  // namespace

void draw_roofline(const PanelContext& panel, Rect area, std::span<const RoofPoint> others) {
  panel.ui.scrolling("roofline", area, [&](Rect room) { return draw_roof(panel, room, others); });
}

void draw_roofline_panel(const PanelContext& panel, Rect /*header*/, Rect area) {
  draw_roofline(panel, area);
}

}  // namespace warpwalk
