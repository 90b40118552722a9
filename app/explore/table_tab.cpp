#include "app/explore/table_tab.h"

#include <fmt/core.h>

#include <utility>

#include "render/charts/charts.h"

namespace warpwalk {

void TableTab::refresh(const Lineup& lineup) {
  const bool changed = std::exchange(version_, lineup.version()) != lineup.version();
  if (changed) job_.start(lineup.trials(), lineup.setup());
  if (!job_.poll() && !changed) return;
  const std::vector<TrialResult>& results = job_.results();
  std::vector<const Preset*> presets;
  names_.clear();
  for (const TrialResult& result : results) {
    presets.push_back(result.preset.get());
    names_.push_back(result.label);
  }
  specifications_ = specification_rows(presets);
  results_ = result_rows(results);
  if (job_.busy() && !results_.empty())
    for (TableCell& cell : results_.front().cells)
      if (cell.refused) cell = {"…"};
  reasons_ = job_.busy() ? std::vector<Reason>{} : explain_differences(results);
  charts_.clear();
  for (const Metric& metric : telling_metrics(results, 6)) charts_.push_back(bar_chart(results, metric));
}

void TableTab::draw_pager(Ui& ui, Rect area, std::size_t count) {
  if (ui.icon_button({"compare.earlier"}, area.cut_left(34, 5), Icon::Back, "Earlier columns"))
    first_column_ -= std::min(first_column_, count);
  if (ui.icon_button({"compare.later"}, area.cut_left(34, 9), Icon::Play, "Later columns"))
    first_column_ = std::min(first_column_ + count, names_.size() - count);
  ui.canvas.text(area, fmt::format("{} to {} of {}", first_column_ + 1, first_column_ + count, names_.size()),
                 {13, ui.theme.muted});
}

void TableTab::draw_table(Ui& ui, Rect area) {
  constexpr float kLabelWidth = 216, kLeastColumn = 116;
  Rect inside = ui.panel(area);
  const auto fitting = static_cast<std::size_t>(std::max(1.F, (inside.w - kLabelWidth) / kLeastColumn));
  const std::size_t count = std::min(fitting, names_.size());
  first_column_ = std::min(first_column_, names_.size() - count);
  const TableColumns columns{kLabelWidth, first_column_, count};
  Rect heads = inside.cut_top(46, 4);
  draw_column_heads(ui, heads, names_, columns);
  if (count < names_.size()) draw_pager(ui, heads.cut_left(kLabelWidth).with_height(28), count);
  ui.canvas.text(inside.cut_bottom(18, 4), "~ marks an estimate. Hover over a figure for its source.",
                 {12.5F, ui.theme.muted});
  ui.scrolling("compare.table", inside, [&](Rect rest) {
    const float top = rest.y;
    const TextStyle heading{13.5F, ui.theme.accent, Face::Bold};
    if (!results_.empty()) ui.canvas.text(rest.cut_top(26).inset(7, 0), "This run", heading);
    draw_table_rows(ui, rest, "compare.results", results_, columns);
    rest.cut_top(8);
    ui.canvas.text(rest.cut_top(26).inset(7, 0), "The hardware", heading);
    draw_table_rows(ui, rest, "compare.hardware", specifications_, columns);
    return rest.y - top;
  });
}

void TableTab::draw(Ui& ui, Rect area, const Lineup& lineup) {
  refresh(lineup);
  Rect side = area.cut_right(area.w * (names_.size() > 3 ? 0.38F : 0.48F), 8);
  draw_table(ui, area);
  Rect header;
  const Rect why = ui.panel(side.cut_top(side.h * 0.5F, 8), "Why they differ", &header);
  draw_job_progress(ui, header, job_);
  ui.scrolling("compare.reasons", why, [&](Rect rest) {
    const float top = rest.y;
    draw_reasons(ui, rest, reasons_);
    if (names_.size() == 1)
      rest.cut_top(ui.canvas.paragraph(rest, "Add a GPU or a kernel to set beside this one.",
                                       {14.5F, ui.theme.muted}));
    return rest.y - top;
  });
  ui.scrolling("compare.charts", ui.panel(side), [&](Rect rest) {
    const float top = rest.y;
    for (const Chart& chart : charts_)
      draw_chart(ui.canvas, rest.cut_top(bar_chart_height(chart), 10), chart);
    return rest.y - top;
  });
}

}  // namespace warpwalk
