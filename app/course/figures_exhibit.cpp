#include "app/course/figures_exhibit.h"

#include "app/course/prose_view.h"
#include "render/charts/charts.h"

namespace warpwalk {
namespace {

float draw_figure_table(const PanelContext& panel, Rect area, const FigureTable& table, float size) {
  const float top = area.y;
  const float label_width = area.w * (table.columns.size() > 4 ? 0.17F : 0.28F);
  const auto draw_row = [&](const Prose& label, std::span<const Prose> cells, Face face, bool shaded) {
    const auto cell_of = [&](Rect row, std::size_t i) {
      const Rect first = row.cut_left(label_width);
      return (i == 0 ? first : row.column(i - 1, cells.size())).inset(size * 0.55F, 0);
    };
    const auto text_of = [&](std::size_t i) { return i == 0 ? label : cells[i - 1]; };
    const auto style_of = [&](std::size_t i) {
      return i == 0 ? TextStyle{size, panel.theme.muted} : TextStyle{size, {}, face, Align::Centre};
    };
    std::vector<float> heights;
    for (std::size_t i = 0; i <= cells.size(); ++i)
      heights.push_back(prose_height(panel, cell_of(area, i).w, text_of(i), style_of(i)));
    const Rect row = area.cut_top(std::ranges::max(heights) + size * 0.9F);
    if (shaded) panel.canvas.box(row, panel.theme.raised, corner::kCard);
    for (std::size_t i = 0; i <= cells.size(); ++i)
      draw_prose(panel, cell_of(row, i).with_height(heights[i]), text_of(i), style_of(i));
  };
  draw_row({}, table.columns, Face::Bold, false);
  for (std::size_t i = 0; i < table.rows.size(); ++i)
    draw_row(table.rows[i].front(), std::span(table.rows[i]).subspan(1), Face::Regular, i % 2 == 0);
  return area.y - top;
}

// Takes its room from the top of `area`. The text shrinks before it scrolls.
void draw_page_table(const PanelContext& panel, Rect& area, const Page& page, LessonFit& fit) {
  const FigureTable& table = page.table;
  const bool alone = page.charts.empty();
  const Rect room =
      Rect{area.x, area.y, area.w, alone ? area.h : area.h * 0.55F}.inset(gap::kLoose, gap::kWide);
  float size = table.columns.size() > 4 ? 17 : 20, height = 0;
  for (;; size -= 1) {
    height = measured(
        panel, [&](const PanelContext& unseen) { return draw_figure_table(unseen, room, table, size); });
    if (height <= room.h || size <= 13) break;
  }
  fit.code_overflows |= height > room.h;
  const Rect ground = area.cut_top(alone ? area.h : std::min(height, room.h) + 28, gap::kUsual);
  panel.canvas.box(ground, panel.theme.panel, corner::kPanel);
  panel.ui.scrolling("lesson.table", ground.inset(gap::kLoose, 0).with_height(std::min(height, room.h)),
                     [&](Rect rest) { return draw_figure_table(panel, rest, table, size); });
}

}  // namespace

void draw_figures(const PanelContext& panel, Rect area, const Page& page, LessonFit& fit) {
  if (!page.table.rows.empty()) draw_page_table(panel, area, page, fit);
  if (page.charts.empty()) return;
  const std::size_t count = page.charts.size();
  const std::size_t columns = count == 4 || (count == 2 && area.h < 420) ? 2 : 1;
  const Grid grid{area, columns, count / columns, 8};
  for (std::size_t i = 0; i < count; ++i) {
    const Chart& chart = page.charts[i];
    panel.canvas.box(grid.cell(i), panel.theme.panel, corner::kPanel);
    const Rect inside = grid.cell(i).inset(gap::kBroad, gap::kWide);
    const bool bars = chart.positions.empty();
    const float height = bars ? bar_chart_height(chart) : 250;
    const float zoom = std::clamp(std::min(inside.w / 460, inside.h / height), 1.F, 1.55F);
    const auto placed = panel.canvas.transformed({inside.x, inside.y}, zoom);
    const Rect room{0, 0, inside.w / zoom, inside.h / zoom};
    draw_chart(panel.canvas, bars ? room.with_height(std::min(room.h, height * 1.22F)) : room, chart);
  }
}

}  // namespace warpwalk
