#include "app/course/highlights.h"

#include <fmt/core.h>

#include <set>

#include "core/base/phrases.h"
#include "core/base/text.h"

namespace warpwalk {
namespace {

constexpr float kRingMargin = 3;

// "sm" is every one, and "sm 0" the first that is drawn.
std::vector<Rect> parts_named(const PanelContext& panel, std::string_view wanted) {
  const std::string_view name = before(wanted, " ");
  std::vector<Rect> found;
  for (const std::string& prefix :
       {"stage." + std::string(name), "lesson." + std::string(name), std::string(name)}) {
    for (const Region& region : panel.canvas.picture().regions)
      if (region.id.name == prefix) found.push_back(panel.canvas.from_pixels(region.bounds));
    if (!found.empty()) break;
  }
  if (name == wanted) return found;
  const std::int64_t index = leading_number(after(wanted, " "), -1);
  return index >= 0 && index < std::ssize(found) ? std::vector{found[index]} : std::vector<Rect>{};
}

Diagnostic missing_part(const PanelContext& panel, const Written& wanted) {
  std::set<std::string> names;
  for (const Region& region : panel.canvas.picture().regions)
    if (const std::string_view name = after(region.id.name, "stage."); !name.empty()) names.emplace(name);
  std::string offered;
  for (const std::string& name : names)
    offered += fmt::format("`{}` ({}), ", name, parts_named(panel, name).size());
  return {wanted.place,
          fmt::format("this picture has no part {}; it has {}`source`, `caption` and `transport`",
                      ticked(wanted.text), offered)};
}

Rect around_both(Rect one, Rect other) {
  const float left = std::min(one.x, other.x), top = std::min(one.y, other.y);
  return {left, top, std::max(one.right(), other.right()) - left,
          std::max(one.bottom(), other.bottom()) - top};
}

// It also takes in the labels that its ring would run through: those of the groups that the parts stand in.
Rect around_all(const Canvas& canvas, const std::vector<Rect>& parts) {
  Rect all = parts.front();
  for (const Rect part : parts) all = around_both(all, part);
  const Rect ring = all.inset(-kRingMargin - 1, -kRingMargin - 6);
  for (const Shape& shape : canvas.picture().shapes) {
    const Rect label = canvas.from_pixels(shape.bounds);
    const bool is_abreast = label.x >= ring.x && label.right() <= ring.right();
    if (shape.kind == Shape::Kind::Text && is_abreast && !label.within(ring).empty())
      all = around_both(all, label);
  }
  return all;
}

// Splits the area around each hole in turn, on whole pixels so that no seam shows.
void dim_except(Canvas& canvas, Rect area, std::span<const Rect> holes) {
  if (area.empty()) return;
  if (holes.empty()) return canvas.box(area, canvas.theme().panel.faded(0.6F));
  const Rect hole = holes.front().within(area);
  holes = holes.subspan(1);
  if (hole.empty()) return dim_except(canvas, area, holes);
  dim_except(canvas, area.cut_top(hole.y - area.y), holes);
  dim_except(canvas, area.cut_bottom(area.bottom() - hole.bottom()), holes);
  dim_except(canvas, area.cut_left(hole.x - area.x), holes);
  dim_except(canvas, area.cut_right(area.right() - hole.right()), holes);
}

Rect on_pixels(const Canvas& canvas, Rect rect) {
  const Rect pixels = canvas.to_pixels(rect);
  const float x = std::round(pixels.x), y = std::round(pixels.y);
  return canvas.from_pixels(Rect{x, y, std::round(pixels.right()) - x, std::round(pixels.bottom()) - y});
}

}  // namespace

void draw_highlights(const PanelContext& panel, Rect area, const LessonStep& step, LessonFit& fit) {
  constexpr std::size_t kMostRings = 4;
  std::vector<Rect> holes;
  for (const Written& wanted : step.highlights) {
    std::vector<Rect> parts = parts_named(panel, wanted.text);
    if (parts.empty()) fit.missing_parts.push_back(missing_part(panel, wanted));
    if (parts.size() > kMostRings) parts = {around_all(panel.canvas, parts)};
    for (const Rect part : parts) holes.push_back(on_pixels(panel.canvas, part.inset(-kRingMargin)));
  }
  if (std::ranges::any_of(holes, [&](Rect hole) { return area.contains(hole.centre()); }))
    dim_except(panel.canvas, on_pixels(panel.canvas, area.inset(gap::kHair)), holes);
  for (const Rect hole : holes) panel.canvas.outline(hole.inset(-1), panel.theme.text, corner::kCard, 2.2F);
}

}  // namespace warpwalk
