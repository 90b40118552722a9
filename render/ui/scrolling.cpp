// Panes that scroll.
#include "render/ui/ui.h"

namespace warpwalk {

float Ui::scroll(const std::string& name, Rect area, float content_height) {
  constexpr float kStep = 54;  // For a notch of the wheel or an arrow key.
  float& offset = scroll_state(name).offset;
  const float spare = content_height - area.h;
  if (spare <= 0.5F) return offset = 0;
  offset -= take_wheel(area).y * kStep;
  const Rect track{area.right() + 1, area.y, 10, area.h};
  const float thumb = std::max(24.F, area.h * area.h / content_height);
  const Touch touched = control({name + ".scroll"}, track);
  if (touched.held)
    offset = (touched.pointer.y - track.y - thumb / 2) / std::max(1.F, track.h - thumb) * spare;
  if (touched.focused && memory_.focus_shown) {
    while (take_key(Key::Up)) offset -= kStep;
    while (take_key(Key::Down)) offset += kStep;
  }
  offset = std::clamp(offset, 0.F, spare);
  canvas.box({track.x + 3, track.y + offset / spare * (track.h - thumb), 4, thumb},
             touched.hovered || touched.held ? theme.muted : theme.line, 2);
  return offset;
}

void Ui::scrolling(const std::string& name, Rect area, const std::function<float(Rect)>& draw) {
  constexpr float kLeastFadedHeight = 80;
  ScrollState& state = scroll_state(name);
  const float offset = scroll(name, area, state.content_height);
  const auto clip = canvas.cropped(area.inset(-8, 0));
  const float height = draw(area.moved(0, -offset));
  if (std::abs(height - state.content_height) > 0.5F) redraw_in();
  state.content_height = height;
  if (height - offset > area.h + 1 && area.h > kLeastFadedHeight) fade_foot(area);
}

void Ui::reveal(const std::string& name, Rect area, float top, float height) {
  float& offset = scroll_state(name).offset;
  const float margin = std::clamp((area.h - height) / 2, 0.F, 22.F);
  offset = std::min(std::max(offset, top + height + margin - area.h), top - margin);
}

void Ui::fade_foot(Rect area) {
  constexpr int kSteps = 7;
  for (int step = kSteps; step > 0; --step)
    canvas.box(area.cut_bottom(2), theme.panel.faded(static_cast<float>(step) / kSteps));
}

}  // namespace warpwalk
