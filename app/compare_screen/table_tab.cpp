#include "app/compare_screen/table_tab.h"

#include <fmt/core.h>

#include <utility>

#include "app/compare_screen/compared_runs_bar.h"
#include "render/charts/charts.h"

namespace warpwalk {

void TableTab::refresh(const ComparedRuns& compared) {
  const bool changed = std::exchange(version_, compared.version()) != compared.version();
  if (changed) job_.start(compared.trials(), compared.setup());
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

void TableTab::draw_table(Ui& ui, Rect area, Build build) const {
  constexpr float kLabelWidth = 216;
  Rect inside = ui.panel(area);
  ui.canvas.text(inside.cut_bottom(18, gap::kTight),
                 names_.size() > TableShape::kMostColumns
                     ? fmt::format("The table shows the first {} runs.", TableShape::kMostColumns)
                     : "~ marks an estimate. Hover over a figure for its source.",
                 {font::kSmall, ui.theme.muted});
  const TableSection sections[] = {{"This run, " + build_words(build), results_},
                                   {"The hardware", specifications_}};
  draw_figure_table(ui, "compare.table", inside, kLabelWidth, names_, sections);
}

void TableTab::draw(Ui& ui, Rect area, const ComparedRuns& compared) {
  refresh(compared);
  Rect side = area.cut_right(area.w * (names_.size() > 3 ? 0.38F : 0.48F), gap::kUsual);
  draw_table(ui, area, compared.setup().build);
  Rect header;
  const Rect why = ui.panel(side.cut_top(side.h * 0.5F, gap::kUsual), "Why they differ", &header);
  draw_job_progress(ui, header, job_);
  ui.scrolling("compare.reasons", why, [&](Rect rest) {
    const float top = rest.y;
    draw_reasons(ui, rest, reasons_);
    if (names_.size() == 1)
      rest.cut_top(ui.canvas.paragraph(rest, "Add a GPU or a kernel to set beside this one.",
                                       {font::kLead, ui.theme.muted}));
    return rest.y - top;
  });
  ui.scrolling("compare.charts", ui.panel(side), [&](Rect rest) {
    const float top = rest.y;
    for (const Chart& chart : charts_)
      draw_chart(ui.canvas, rest.cut_top(bar_chart_height(chart), gap::kUsual), chart);
    return rest.y - top;
  });
}

}  // namespace warpwalk
