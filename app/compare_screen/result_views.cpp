#include "app/compare_screen/result_views.h"

#include <fmt/core.h>

#include "core/preset/load.h"

namespace warpwalk {
namespace {

std::string origin_of(const TableCell& cell) {
  if (!cell.source.empty()) return describe_source(cell.source);
  return cell.estimate ? "From Warpwalk's model, not from the card" : "";
}

void draw_column_head(Canvas& canvas, Rect cell, const std::string& name, std::size_t column) {
  const TextStyle style{font::kBody, {}, Face::Bold, Align::Right};
  Rect box = cell.inset(gap::kTight, 0);
  box.cut_bottom(gap::kTight);
  canvas.box(box.cut_bottom(3, gap::kTight), canvas.theme().nth(column), 1.5F);
  if (const float height = canvas.paragraph_height(box.w, name, style); height <= box.h + 1)
    canvas.paragraph(box.cut_bottom(height), name, style);
  else
    canvas.text(box.cut_bottom(tall::kRow), name, style);
}

// Column 0 is the label.
void draw_figure(Ui& ui, const RegionId& id, Rect place, const TableRow& row, std::size_t column) {
  const Theme& theme = ui.theme;
  place = place.inset(gap::kSnug, 0);
  if (column == 0) {
    ui.canvas.text(place, row.label, {font::kBody, theme.muted});
    if (!row.term.empty()) ui.explain(id, place, {"", row.term});
  } else if (column <= row.cells.size()) {
    const TableCell& cell = row.cells[column - 1];
    const Color ink = cell.refused ? theme.bad : row.differs() ? theme.text : theme.muted;
    ui.canvas.text(place, (cell.estimate ? "~" : "") + cell.text,
                   {font::kBody, ink, Face::Regular, Align::Right});
    if (const Touch touch = ui.touch(id, place); touch.hovered) ui.tip(touch, {origin_of(cell)});
  }
}

}  // namespace

void draw_figure_table(Ui& ui, const std::string& name, Rect area, float label_width,
                       const std::vector<std::string>& names, std::span<const TableSection> sections) {
  constexpr float kRowHeight = 25, kLeastColumn = 116, kLeastOfTwo = 60;
  struct Line {
    std::string_view heading;
    const TableRow* row = nullptr;
  };
  std::vector<Line> lines;
  for (const TableSection& section : sections) {
    if (!section.heading.empty() && !section.rows.empty()) lines.push_back({section.heading});
    for (const TableRow& row : section.rows) lines.push_back({"", &row});
  }
  const float share = (area.w - label_width - gap::kHair) / static_cast<float>(names.size());
  const float width = std::max(share, names.size() > 2 ? kLeastColumn : kLeastOfTwo);
  const bool wraps = std::ranges::any_of(
      names, [&](const std::string& each) { return ui.button_width(each) > width + gap::kLoose; });
  const TableShape shape{label_width, width,       names.size(), wraps ? 52 : tall::kField,
                         kRowHeight,  lines.size()};
  ui.table(name, area, shape, [&](std::size_t row, std::size_t column, Rect cell) {
    if (row == 0 && column > 0) draw_column_head(ui.canvas, cell, names[column - 1], column - 1);
    if (row == 0) return;
    const Line& line = lines[row - 1];
    if (line.row == nullptr && column == 0)
      ui.canvas.text(cell.inset(gap::kSnug, 0), line.heading, {font::kBody, ui.theme.accent, Face::Bold});
    if (line.row == nullptr) return;
    if (row % 2 == 0) ui.canvas.box(cell, mix(ui.theme.panel, ui.theme.raised, 0.6F));
    draw_figure(ui, {name + ".cell", row << 8 | column}, cell, *line.row, column);
  });
}

void draw_reasons(Ui& ui, Rect& area, const std::vector<Reason>& reasons) {
  for (const Reason& reason : reasons) {
    Rect text = area;
    text.cut_left(12);
    text.cut_top(ui.canvas.paragraph(text, reason.fact, {font::kLead}), gap::kHair);
    if (!reason.cause.empty())
      text.cut_top(ui.canvas.paragraph(text, reason.cause, {font::kBody, ui.theme.muted}));
    const bool wrong = reason.topic == "refused" || reason.topic == "finding";
    ui.canvas.box(area.cut_top(text.y - area.y, gap::kWide).cut_left(3).inset(0, gap::kHair),
                  wrong ? ui.theme.bad : ui.theme.accent, 1.5F);
  }
}

void draw_job_progress(Ui& ui, Rect area, TrialJob& job) {
  if (!job.busy()) return;
  if (ui.button({"compare.stop"}, area.cut_right(56, gap::kUsual), "Stop", Emphasis::Link)) job.stop();
  area.cut_right(ui.canvas.text(area, fmt::format("{} of {}", job.done(), job.results().size()),
                                {font::kBody, ui.theme.muted, Face::Regular, Align::Right}),
                 gap::kUsual);
  ui.canvas.meter(area.cut_right(std::min(area.w, 120.F)).with_height(6),
                  static_cast<float>(job.done()) / static_cast<float>(job.results().size()), ui.theme.accent);
}

}  // namespace warpwalk
