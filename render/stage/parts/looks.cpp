#include "render/stage/parts/looks.h"

namespace warpwalk {

Look look_of(const Theme& theme, Activity activity) {
  switch (activity) {
    case Activity::Issuing:
      return {theme.good, Icon::Play, 1, "issuing"};
    case Activity::Memory:
      return {theme.warning, Icon::Dot, 0.72F, "waits for memory"};
    case Activity::Result:
      return {theme.waiting, Icon::Dash, 0.5F, "waits for a result"};
    case Activity::Barrier:
      return {theme.barrier, Icon::Pause, 0.34F, "at a barrier"};
    case Activity::Ready:
      return {mix(theme.waiting, theme.good, 0.4F), Icon::Ready, 0.86F, "ready"};
    default:
      return {theme.line, Icon::Check, 0.3F, "idle"};
  }
}

Color color_of(const Theme& theme, Space space) {
  switch (space) {
    case Space::Shared:
      return theme.shared;
    case Space::Constant:
      return theme.constant;
    case Space::Texture:
      return theme.texture;
    case Space::Local:
      return theme.barrier;
    default:
      return theme.accent;
  }
}

float draw_array_name(Canvas& canvas, Rect box, std::string_view name, float size, Color color) {
  const TextStyle style{size, color, Face::MonoBold};
  const std::size_t dot = name.rfind('.');
  const bool shortens = dot != name.npos && canvas.measure(name, style) > box.w;
  return canvas.text(box, shortens ? name.substr(dot) : name, style);
}

}  // namespace warpwalk
