#include "app/explore/result_views.h"

#include <fmt/core.h>

#include "core/preset/load.h"

namespace warpwalk {
namespace {

std::string origin_of(const TableCell& cell) {
  if (!cell.source.empty()) return describe_source(cell.source);
  return cell.estimate ? "From Warpwalk's model, not from the card" : "";
}

}  // namespace

void draw_table_rows(Ui& ui, Rect& area, const std::string& name, const std::vector<TableRow>& rows,
                     const TableColumns& columns) {
  constexpr float kRowHeight = 25;
  const auto [label_width, first, count] = columns;
  const Theme& theme = ui.theme;
  for (std::size_t index = 0; index < rows.size(); ++index) {
    const TableRow& row = rows[index];
    Rect line = area.cut_top(kRowHeight);
    if (!ui.canvas.visible(line)) continue;
    if (index % 2 == 0) ui.canvas.box(line, theme.raised.faded(0.6F), 4);
    const Rect label = line.cut_left(label_width).inset(7, 0);
    ui.canvas.text(label, row.label, {13, theme.muted});
    if (!row.term.empty()) ui.explain({name + ".label", index}, label, {"", row.term});
    const Color usual_ink = row.differs() ? theme.text : theme.muted;
    for (std::size_t column = first; column < std::min(first + count, row.cells.size()); ++column) {
      const TableCell& cell = row.cells[column];
      const Rect box = line.column(column - first, count).inset(5, 0);
      const Color ink = cell.refused ? theme.bad : usual_ink;
      ui.canvas.text(box, (cell.estimate ? "~" : "") + cell.text, {13.5F, ink, Face::Regular, Align::Right});
      const Touch touch = ui.touch({name + ".cell", index * row.cells.size() + column}, box);
      if (touch.hovered) ui.tip(touch, {origin_of(cell)});
    }
  }
}

void draw_column_heads(Ui& ui, Rect area, const std::vector<std::string>& names,
                       const TableColumns& columns) {
  const auto [label_width, first, count] = columns;
  area.cut_left(label_width);
  for (std::size_t column = first; column < std::min(first + count, names.size()); ++column) {
    Rect box = area.column(column - first, count).inset(5, 0);
    ui.canvas.box(box.cut_bottom(3, 4), ui.theme.nth(column), 1.5F);
    const TextStyle style{13, {}, Face::Bold, Align::Right};
    const float height = ui.canvas.paragraph_height(box.w, names[column], style);
    if (height <= box.h + 1)
      ui.canvas.paragraph(box.cut_bottom(height), names[column], style);
    else
      ui.canvas.text(box.cut_bottom(20), names[column], style);
  }
}

void draw_reasons(Ui& ui, Rect& area, const std::vector<Reason>& reasons) {
  for (const Reason& reason : reasons) {
    Rect text = area;
    text.cut_left(12);
    text.cut_top(ui.canvas.paragraph(text, reason.fact, {14.5F}), 2);
    if (!reason.cause.empty()) text.cut_top(ui.canvas.paragraph(text, reason.cause, {13.5F, ui.theme.muted}));
    const bool wrong = reason.topic == "refused" || reason.topic == "finding";
    ui.canvas.box(area.cut_top(text.y - area.y, 12).cut_left(3).inset(0, 2),
                  wrong ? ui.theme.bad : ui.theme.accent, 1.5F);
  }
}

void draw_job_progress(Ui& ui, Rect area, TrialJob& job) {
  if (!job.busy()) return;
  if (ui.button({"compare.stop"}, area.cut_right(56, 8), "Stop", Emphasis::Link)) job.stop();
  area.cut_right(ui.canvas.text(area, fmt::format("{} of {}", job.done(), job.results().size()),
                                {13, ui.theme.muted, Face::Regular, Align::Right}),
                 8);
  ui.meter(area.cut_right(std::min(area.w, 120.F)).with_height(6),
           static_cast<float>(job.done()) / static_cast<float>(job.results().size()), ui.theme.accent);
}

}  // namespace warpwalk
