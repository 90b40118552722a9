#include "render/stage/parts/marks.h"

#include "render/stage/parts/looks.h"

namespace warpwalk {

void draw_heading(Canvas& canvas, Rect area, std::string_view title, std::string_view detail, Face face) {
  const auto clip = canvas.cropped(area);
  area.cut_left(canvas.text(area, title, {font::kTitle, {}, face}), gap::kLoose);
  canvas.text(area.moved(0, 1.5F), detail, {font::kBody, canvas.theme().muted});
}

void draw_activity_legend(Canvas& canvas, Rect& area) {
  constexpr float kWidthForFullLabels = 680;
  Rect row = area.cut_bottom(14, 11);
  for (const Activity activity :
       {Activity::Issuing, Activity::Ready, Activity::Memory, Activity::Result, Activity::Barrier}) {
    const Look look = look_of(canvas.theme(), activity);
    const std::string_view label = area.w < kWidthForFullLabels ? look.brief_label() : look.label;
    canvas.icon(look.icon, row.cut_left(10, 5).centre(), 9, look.color);
    canvas.box(row.cut_left(13, gap::kSnug).with_height(13 * look.height), look.color, 2);
    row.cut_left(canvas.text(row, label, {font::kSmall, canvas.theme().muted}), 22);
  }
}

void draw_bracket(Canvas& canvas, Rect area, std::string_view words) {
  const TextStyle style{font::kFine, canvas.theme().muted, Face::Regular, Align::Centre};
  const Rect label = area.with_width(std::min(area.w, canvas.measure(words, style) + 12));
  const float y = area.centre().y;
  for (const auto& [outer, inner] :
       {std::pair{area.x + 4, label.x}, std::pair{area.right() - 4, label.right()}})
    canvas.polyline(std::array{Point{outer, area.y}, Point{outer, y}, Point{inner, y}}, canvas.theme().faint);
  canvas.box(label, canvas.theme().panel, corner::kRow);
  canvas.text_if_fits(label, {words}, style);
}

Journey journey_at(AccessKind kind, float progress) {
  if (kind == AccessKind::Store) return {progress, true};
  return {1 - std::abs(2 * progress - 1), progress > 0.5F};
}

void draw_request(Canvas& canvas, Point at, const Journey& journey, Color color, float radius) {
  if (journey.carries_data) return canvas.glow(at, radius, color);
  const float side = 2 * radius + 1;
  canvas.disc(at, side / 2, canvas.theme().panel);
  canvas.outline(Rect::around(at, side, side), canvas.theme().warning, side / 2, radius * 0.48F);
}

}  // namespace warpwalk
