#include "render/canvas/surface.h"

#include <utility>

namespace warpwalk {

Surface::Surface(Canvas& target, SurfaceMemory& memory, Input input)
    : canvas(target), theme(target.theme()), input_(std::move(input)), pointing_(memory) {
  pointing_.redraw_at.reset();
  const Region* under = nullptr;
  for (const Region& region : pointing_.regions)
    if (region.bounds.contains(input_.pointer) && (under == nullptr || region.depth >= under->depth))
      under = &region;
  if (under != nullptr) hot_ = *under;
  track_hover();
  track_buttons();
}

// A pointer that merely lies on the stage must not cover it, so a key puts tips away until it moves.
void Surface::track_hover() {
  const bool moved = input_.pointer != pointing_.pointer;
  const bool arrived = hot_.id != pointing_.hovered;
  if (moved && (arrived || !pointing_.hovered_since)) pointing_.hovered_since = input_.seconds;
  if (!input_.keys.empty() || input_.wheel != Point{} || (arrived && !moved)) pointing_.hovered_since.reset();
  pointing_.hovered = hot_.id;
}

void Surface::track_buttons() {
  constexpr float kDragPixels = 5;
  if (input_.pressed) {
    pointing_.held = hot_.id;
    pointing_.press = pointing_.pointer = input_.pointer;
    pointing_.dragged = false;
  }
  motion_ = input_.pointer - pointing_.pointer;
  pointing_.pointer = input_.pointer;
  const Point travel = input_.pointer - pointing_.press;
  if (input_.down && std::hypot(travel.x, travel.y) > kDragPixels) pointing_.dragged = true;
  if (input_.released && pointing_.held == hot_.id && !pointing_.dragged) clicked_ = hot_.id;
}

std::optional<Tip> Surface::finish_pointing() {
  constexpr double kTipDelay = 0.45;
  pointing_.regions = canvas.picture().regions;
  if (!input_.down) pointing_.held = {};
  if (!tip_ || input_.down || !pointing_.hovered_since) return std::nullopt;
  const double wait = *pointing_.hovered_since + kTipDelay - input_.seconds;
  if (wait <= 0) return tip_;
  redraw_in(wait);
  return std::nullopt;
}

void Surface::redraw_in(double seconds) {
  const double when = input_.seconds + seconds;
  pointing_.redraw_at = std::min(pointing_.redraw_at.value_or(when), when);
}

Touch Surface::touch(const RegionId& id, Rect area) {
  canvas.region(id, area);
  return touch_of(id);
}

Touch Surface::touch_of(const RegionId& id) const {
  Touch touch{.pointer = canvas.from_pixels(input_.pointer)};
  if (canvas.is_hidden()) return touch;
  const bool mine = pointing_.held == id;
  touch.hovered = hot_.id == id && (mine || !input_.down);
  touch.pressed = mine && input_.pressed;
  touch.held = mine && (input_.down || input_.released);
  touch.clicked = clicked_ == id;
  touch.double_clicked = touch.pressed && input_.double_click;
  if (touch.held) touch.drag = drag();
  return touch;
}

Point Surface::take_wheel(Rect area) {
  if (hot_.depth > canvas.depth() || !canvas.to_pixels(area).contains(input_.pointer)) return {};
  return std::exchange(input_.wheel, {});
}

const RegionId* Surface::dragged_region() const {
  return (input_.down || input_.released) && pointing_.dragged ? &pointing_.held : nullptr;
}

void Surface::tip(const Touch& touch, Tip tip) {
  if (touch.hovered && !(tip.text.empty() && tip.term.empty())) tip_ = std::move(tip);
}

void Surface::explain(const RegionId& id, Rect area, Tip text) {
  if (!text.term.empty()) explained_.push_back({id, text.term, canvas.to_pixels(area)});
  tip(touch(id, area), std::move(text));
}

}  // namespace warpwalk
