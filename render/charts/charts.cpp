#include "render/charts/charts.h"

#include <algorithm>
#include <cmath>

namespace warpwalk {
namespace {

constexpr float kChartTitle = 26, kBarPitch = 27;

double highest_value(const Chart& chart) {
  double highest = 0;
  for (const ChartSeries& series : chart.series)
    for (const std::optional<double>& value : series.values) highest = std::max(highest, value.value_or(0));
  return highest;
}

void draw_chart_title(Canvas& canvas, Rect row, const Chart& chart) {
  row.cut_left(canvas.text(row, chart.title, {font::kLead, {}, Face::Bold}), gap::kUsual);
  if (chart.modelled) canvas.text_if_fits(row, {"modelled"}, {font::kSmall, canvas.theme().muted});
}

void draw_bars(Canvas& canvas, Rect area, const Chart& chart) {
  const Theme& theme = canvas.theme();
  const double full = chart.measure == Measure::Share ? 1 : std::max(highest_value(chart), 1e-30);
  float names = 0;
  for (const std::string& label : chart.labels) names = std::max(names, canvas.measure(label, {font::kBody}));
  const float pitch = std::min(area.h / static_cast<float>(chart.labels.size()), kBarPitch + 7);
  for (std::size_t index = 0; index < chart.labels.size(); ++index) {
    Rect row = area.cut_top(pitch);
    canvas.text(row.cut_left(std::min(names + 1, row.w * 0.45F), 10), chart.labels[index],
                {font::kBody, theme.muted, Face::Regular, Align::Right});
    const std::optional<double> value = chart.series.front().values[index];
    Rect bar = Rect{row.x, row.y, row.w - 72, row.h}.with_height(std::min(16.F, pitch - 7));
    bar.w = value ? std::max(2.F, bar.w * static_cast<float>(*value / full)) : 0;
    if (value) canvas.box(bar, theme.nth(index), 3);
    row.cut_left(bar.w, value ? 7 : 0);
    canvas.text(row, value ? format_measure(chart.measure, *value) : "no figure",
                {font::kBody, value ? theme.text : theme.faint});
  }
}

// A round one, or for bytes a power of two, such that five steps reach `highest`.
double scale_step(double highest, Measure measure) {
  if (highest <= 0) return measure == Measure::Share ? 0.25 : 1;
  if (measure == Measure::Bytes) return std::exp2(std::max(0.0, std::ceil(std::log2(highest / 5))));
  return round_step(highest / 5);
}

// From 0 to 1. Values that multiply rather than add are spread by their logarithms.
std::vector<float> spread(const std::vector<double>& positions) {
  if (positions.size() == 1) return {0.5F};
  std::vector<double> places = positions;
  const double first_gap = places[1] - places[0], last_gap = places.back() - places[places.size() - 2];
  if (places[0] >= 0 && last_gap > 3 * first_gap) {
    if (places[0] == 0) places[0] = places[1] / 2;
    for (double& place : places) place = std::log(place);
  }
  std::vector<float> shares;
  for (const double place : places)
    shares.push_back(static_cast<float>((place - places[0]) / (places.back() - places[0])));
  return shares;
}

void draw_legend(Canvas& canvas, Rect& area, const Chart& chart) {
  Rect row;
  for (std::size_t index = 0; index < chart.series.size(); ++index) {
    const float width = canvas.measure(chart.series[index].name, {font::kBody}) + 2;
    if (row.w < width + 16) row = area.cut_top(21);
    canvas.disc(row.cut_left(10, gap::kSnug).centre(), 4.5F, canvas.theme().nth(index));
    canvas.text(row.cut_left(std::min(width, row.w), gap::kLoose), chart.series[index].name,
                {font::kBody, canvas.theme().muted});
  }
}

// A missing value breaks the line.
void draw_series(Canvas& canvas, const LinePlot& plot, const ChartSeries& series, double top, Color color) {
  constexpr std::size_t kMostDots = 64;
  std::vector<Point> run;
  const auto finish_run = [&] {
    if (run.size() > 1) canvas.polyline(run, color, 2.25F);
    if (plot.xs.size() <= kMostDots || run.size() == 1)
      for (const Point point : run) canvas.disc(point, 4, color);
    run.clear();
  };
  for (std::size_t index = 0; index < series.values.size(); ++index) {
    if (const auto value = series.values[index])
      run.push_back({plot.xs[index], plot.area.bottom() - plot.area.h * static_cast<float>(*value / top)});
    else
      finish_run();
  }
  finish_run();
}

// Rules across `area`, with their figures cut from its left. Returns the value at the top.
double draw_scale(Canvas& canvas, Rect& area, const Chart& chart) {
  const Theme& theme = canvas.theme();
  const Rect figures = area.cut_left(68, 10);
  const double step = scale_step(highest_value(chart), chart.measure);
  const int steps = std::max(1, static_cast<int>(std::ceil(highest_value(chart) / step - 1e-9)));
  for (int line = 0; line <= steps; ++line) {
    const float y = area.bottom() - area.h * static_cast<float>(line) / static_cast<float>(steps);
    canvas.box({area.x, y - 0.5F, area.w, 1}, line == 0 ? theme.faint : theme.line.faded(0.7F));
    canvas.text({figures.x, y - 9, figures.w, 18}, format_measure(chart.measure, step * line),
                {font::kSmall, theme.muted, Face::Regular, Align::Right});
  }
  return step * steps;
}

// As many of the positions' labels as have room.
void draw_ticks(Canvas& canvas, Rect row, const LinePlot& plot, const Chart& chart) {
  const TextStyle style{font::kSmall, canvas.theme().muted, Face::Regular, Align::Centre};
  float free_from = row.x;
  for (std::size_t index = 0; index < plot.xs.size(); ++index) {
    const float x = plot.xs[index];
    const Rect label =
        Rect::around({x, row.centre().y}, canvas.measure(chart.labels[index], style) + 2, row.h);
    if (label.x < free_from) continue;
    canvas.box({x - 0.5F, plot.area.bottom(), 1, 5}, canvas.theme().faint);
    canvas.text(label, chart.labels[index], style);
    free_from = label.right() + 12;
  }
}

LinePlot draw_lines(Canvas& canvas, Rect area, const Chart& chart) {
  if (chart.series.size() > 1 || chart.series.front().name != chart.title) draw_legend(canvas, area, chart);
  area.cut_top(14);
  canvas.text(area.cut_bottom(tall::kRow), chart.axis, {font::kBody, {}, Face::Regular, Align::Centre});
  const Rect ticks = area.cut_bottom(tall::kRow, gap::kSnug);
  const double top = draw_scale(canvas, area, chart);
  LinePlot plot{area.inset(40, 0)};
  for (const float share : spread(chart.positions)) plot.xs.push_back(plot.area.at(share, 0).x);
  draw_ticks(canvas, ticks, plot, chart);
  for (std::size_t index = 0; index < chart.series.size(); ++index)
    draw_series(canvas, plot, chart.series[index], top, canvas.theme().nth(index));
  return plot;
}

}  // namespace

float bar_chart_height(const Chart& chart) {
  return kChartTitle + kBarPitch * static_cast<float>(chart.labels.size());
}

LinePlot draw_chart(Canvas& canvas, Rect area, const Chart& chart) {
  draw_chart_title(canvas, area.cut_top(kChartTitle - 4, gap::kTight), chart);
  if (chart.labels.empty() || chart.series.empty()) return {};
  if (!chart.positions.empty()) return draw_lines(canvas, area, chart);
  draw_bars(canvas, area, chart);
  return {};
}

Picture chart_sheet(Typesetter& typesetter, const Theme& theme, std::string_view title,
                    std::span<const Chart> charts) {
  constexpr float kScale = 1.5F, kWidth = 1066, kGap = 10, kHeading = 40;
  const std::size_t columns = charts.size() > 1 ? 2 : 1;
  const std::size_t rows = std::max<std::size_t>(1, divide_up(charts.size(), columns));
  float chart_height = columns == 1 ? 530 : 360;
  if (!charts.empty() && charts.front().positions.empty())
    chart_height = bar_chart_height(charts.front()) + 26;
  const float height = kHeading + 2 * kGap + (chart_height + kGap) * static_cast<float>(rows);
  Canvas canvas(typesetter, theme, kWidth * kScale, std::ceil(height * kScale), kScale);
  Rect area = canvas.bounds().inset(kGap);
  canvas.text(area.cut_top(kHeading, kGap).inset(gap::kLoose, 0), title, {font::kTitle, {}, Face::Bold});
  const Grid grid{area, columns, rows, kGap};
  for (std::size_t index = 0; index < charts.size(); ++index) {
    canvas.box(grid.cell(index), theme.panel, corner::kPanel);
    draw_chart(canvas, grid.cell(index).inset(gap::kLoose, gap::kWide), charts[index]);
  }
  return canvas.finish();
}

}  // namespace warpwalk
