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

}  // namespace warpwalk
