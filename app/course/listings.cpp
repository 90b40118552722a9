#include "app/course/listings.h"

#include <fmt/core.h>

#include "core/base/text.h"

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
                       std::size_t index, LessonFit& fit) {
  Canvas& canvas = panel.canvas;
  TextBuffer text;
  CodePane code;
  text.reset(listing.code.substr(0, listing.code.find_last_not_of('\n') + 1));
  const auto placed = canvas.transformed({area.x, area.y}, zoom);
  Rect rows{0, 0, area.w / zoom, area.h / zoom};
  const float height = code.layout(canvas, text, rows.w - kListingGutter);
  fit.code_overflows |= height > rows.h + 1;
  const Ui::Pane pane = panel.ui.scroll(fmt::format("listing.{}", index), rows, height);
  rows.y -= pane.offset;
  rows.h += pane.offset;
  for (int line = 1; line <= code.line_count(); ++line) {
    Rect place = code.place_of_line(rows, line);
    const bool marked = std::ranges::count(listing.lines, line) > 0;
    if (marked) {
      canvas.box(place, panel.theme.tint(panel.theme.accent, 0.2F), 3);
      canvas.box({place.x, place.y, 3, place.h}, panel.theme.accent);
    }
    canvas.text(place.cut_top(CodePane::kRowHeight).cut_left(kListingGutter - 10), std::to_string(line),
                {font::kFine, marked ? panel.theme.text : panel.theme.faint, Face::Mono, Align::Right});
  }
  rows.cut_left(kListingGutter);
  code.draw(canvas, rows, false);
}

}  // namespace

void draw_listings(const PanelContext& panel, Rect area, std::span<const Listing> listings, LessonFit& fit) {
  const Grid grid{area, std::min<std::size_t>(listings.size(), 2), (listings.size() + 1) / 2, 8};
  const bool alone = listings.size() == 1;
  const auto code_area = [&](std::size_t i) {
    Rect room = grid.cell(i).inset(gap::kWide, gap::kUsual);
    room.cut_top(alone ? 60 : 28);
    return room;
  };
  float zoom = HUGE_VALF;
  for (std::size_t i = 0; i < listings.size(); ++i)
    zoom = std::min(zoom, listing_zoom(panel.canvas, code_area(i), listings[i].code));
  for (std::size_t i = 0; i < listings.size(); ++i) {
    panel.canvas.box(grid.cell(i), panel.theme.panel, corner::kPanel);
    Rect heading = grid.cell(i).inset(gap::kLoose, gap::kUsual);
    panel.canvas.text(heading.cut_top(26), listings[i].title, {alone ? 18.F : 16.F, {}, Face::Bold});
    if (alone) panel.cropped_text(heading.cut_top(24), listings[i].launch, {font::kLarge, panel.theme.muted});
    draw_listing_code(panel, code_area(i), listings[i], zoom, i, fit);
  }
}

}  // namespace warpwalk
