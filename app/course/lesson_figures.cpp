// A step's listings, table and charts, drawn large.
#include "app/course/lesson_view.h"
#include "app/course/prose_view.h"
#include "core/base/text.h"
#include "render/charts/charts.h"

namespace warpwalk {
namespace {

constexpr float kListingGutter = 34;

// The largest zoom at which no line wraps and all fit, within reason.
float listing_zoom(Canvas& canvas, Rect area, const std::string& code) {
  float widest = 0, lines = 0;
  for (const std::string_view line : lines_of(code)) {
    widest = std::max(widest, canvas.measure(line, {CodePane::kTextSize, {}, Face::Mono}));
    ++lines;
  }
  return std::clamp(
      std::min(area.w / (widest + kListingGutter + 14), area.h / (lines * CodePane::kRowHeight + 2)), 0.75F,
      1.6F);
}

void draw_listing_code(const PanelContext& panel, Rect area, const Listing& listing, float zoom,
                       std::size_t index) {
  Canvas& canvas = panel.canvas;
  CodePane code;
  code.buffer.reset(listing.code.substr(0, listing.code.find_last_not_of('\n') + 1));
  const auto placed = canvas.transformed({area.x, area.y}, zoom);
  Rect rows{0, 0, area.w / zoom, area.h / zoom};
  const float height = code.layout(canvas, rows.w - kListingGutter);
  panel.state.lesson.code_overflows |= height > rows.h + 1;
  const float offset = panel.ui.scroll(fmt::format("listing.{}", index), rows, height);
  const auto clip = canvas.cropped(rows);
  rows.y -= offset;
  rows.h += offset;
  for (int line = 1; line <= code.line_count(); ++line) {
    Rect place = code.place_of_line(rows, line);
    const bool marked = std::ranges::count(listing.lines, line) > 0;
    if (marked) canvas.box(place, panel.theme.tint(panel.theme.accent, 0.2F), 3);
    if (marked) canvas.box({place.x, place.y, 3, place.h}, panel.theme.accent);
    canvas.text(place.cut_top(CodePane::kRowHeight).cut_left(kListingGutter - 10), std::to_string(line),
                {11.5F, marked ? panel.theme.text : panel.theme.faint, Face::Mono, Align::Right});
  }
  rows.cut_left(kListingGutter);
  code.draw(canvas, rows, false);
}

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
    if (shaded) panel.canvas.box(row, panel.theme.raised, 6);
    for (std::size_t i = 0; i <= cells.size(); ++i)
      draw_prose(panel, cell_of(row, i).with_height(heights[i]), text_of(i), style_of(i));
  };
  draw_row({}, table.columns, Face::Bold, false);
  for (std::size_t i = 0; i < table.rows.size(); ++i)
    draw_row(table.rows[i].front(), std::span(table.rows[i]).subspan(1), Face::Regular, i % 2 == 0);
  return area.y - top;
}

void draw_lesson_table(const PanelContext& panel, Rect& area, const FigureTable& table, bool alone) {
  const Rect room = Rect{area.x, area.y, area.w, alone ? area.h : area.h * 0.55F}.inset(16, 14);
  float size = table.columns.size() > 4 ? 17 : 20, height = 0;
  for (;; size -= 1) {
    height = measured(
        panel, [&](const PanelContext& unseen) { return draw_figure_table(unseen, room, table, size); });
    if (height <= room.h || size <= 13) break;
  }
  panel.state.lesson.code_overflows |= height > room.h;
  const Rect ground = area.cut_top(alone ? area.h : std::min(height, room.h) + 28, 8);
  panel.canvas.box(ground, panel.theme.panel, 8);
  panel.ui.scrolling("lesson.table", ground.inset(16, 0).with_height(std::min(height, room.h)),
                     [&](Rect rest) { return draw_figure_table(panel, rest, table, size); });
}

}  // namespace

void draw_listings(const PanelContext& panel, Rect area, std::span<const Listing> listings) {
  const Grid grid{area, std::min<std::size_t>(listings.size(), 2), (listings.size() + 1) / 2, 8};
  const bool alone = listings.size() == 1;
  const auto code_area = [&](std::size_t i) {
    Rect room = grid.cell(i).inset(14, 10);
    room.cut_top(alone ? 60 : 28);
    return room;
  };
  float zoom = HUGE_VALF;
  for (std::size_t i = 0; i < listings.size(); ++i)
    zoom = std::min(zoom, listing_zoom(panel.canvas, code_area(i), listings[i].code));
  for (std::size_t i = 0; i < listings.size(); ++i) {
    panel.canvas.box(grid.cell(i), panel.theme.panel, 8);
    Rect heading = grid.cell(i).inset(20, 10);
    panel.canvas.text(heading.cut_top(26), listings[i].title, {alone ? 18.F : 16.F, {}, Face::Bold});
    if (alone) {
      const auto clip = panel.canvas.cropped(heading);
      panel.canvas.text(heading.cut_top(24), listings[i].launch, {16, panel.theme.muted});
    }
    draw_listing_code(panel, code_area(i), listings[i], zoom, i);
  }
}

void draw_lesson_figures(const PanelContext& panel, Rect area, const Page& page) {
  if (!page.table.rows.empty()) draw_lesson_table(panel, area, page.table, page.charts.empty());
  if (page.charts.empty()) return;
  const std::size_t count = page.charts.size();
  const std::size_t columns = count == 4 || (count == 2 && area.h < 420) ? 2 : 1;
  const Grid grid{area, columns, count / columns, 8};
  for (std::size_t i = 0; i < count; ++i) {
    const Chart& chart = page.charts[i];
    panel.canvas.box(grid.cell(i), panel.theme.panel, 8);
    const Rect inside = grid.cell(i).inset(22, 14);
    const bool bars = chart.positions.empty();
    const float height = bars ? bar_chart_height(chart) : 250;
    const float zoom = std::clamp(std::min(inside.w / 460, inside.h / height), 1.F, 1.55F);
    const auto placed = panel.canvas.transformed({inside.x, inside.y}, zoom);
    const Rect room{0, 0, inside.w / zoom, inside.h / zoom};
    draw_chart(panel.canvas, bars ? room.with_height(std::min(room.h, height * 1.22F)) : room, chart);
  }
}

}  // namespace warpwalk
