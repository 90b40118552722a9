// Points at the parts of the picture that a step is about.
#include <set>

#include "app/course/lesson_view.h"
#include "core/base/phrases.h"
#include "core/base/text.h"

namespace warpwalk {
namespace {

std::string part_name(std::string region) {
  for (const std::string_view prefix : {"stage.", "lesson."})
    if (region.starts_with(prefix)) region.erase(0, prefix.size());
  return region;
}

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
    if (region.id.name.starts_with("stage.") && region.id.name.size() > 6)
      names.insert(part_name(region.id.name));
  std::string offered;
  for (const std::string& name : names)
    offered += fmt::format("`{}` ({}), ", name, parts_named(panel, name).size());
  return {wanted.place,
          fmt::format("this picture has no part {}; it has {}`source`, `caption` and `transport`",
                      ticked(wanted.text), offered)};
}

Rect around_all(const std::vector<Rect>& parts) {
  Point low{HUGE_VALF, HUGE_VALF}, high{-HUGE_VALF, -HUGE_VALF};
  for (const Rect part : parts) {
    low = {std::min(low.x, part.x), std::min(low.y, part.y)};
    high = {std::max(high.x, part.right()), std::max(high.y, part.bottom())};
  }
  return {low.x, low.y, high.x - low.x, high.y - low.y};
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

void draw_highlights(const PanelContext& panel, Rect area, const LessonStep& step) {
  constexpr std::size_t kMostRings = 4;
  std::vector<Rect> holes;
  for (const Written& wanted : step.highlights) {
    std::vector<Rect> parts = parts_named(panel, wanted.text);
    if (parts.empty()) panel.state.lesson.missing_parts.push_back(missing_part(panel, wanted));
    if (parts.size() > kMostRings) parts = {around_all(parts)};
    for (const Rect part : parts) holes.push_back(on_pixels(panel.canvas, part.inset(-3)));
  }
  if (std::ranges::any_of(holes, [&](Rect hole) { return area.contains(hole.centre()); }))
    dim_except(panel.canvas, on_pixels(panel.canvas, area.inset(3)), holes);
  for (const Rect hole : holes) panel.canvas.outline(hole.inset(-1), panel.theme.text, 7, 2.2F);
}

}  // namespace warpwalk
