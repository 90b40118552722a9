// The colours and signs of warps' activities and of memory spaces, the same in every view and panel.
#pragma once

#include <string_view>

#include "core/session/activity.h"
#include "render/canvas/canvas.h"

namespace warpwalk {

// Each activity has a colour, a sign and a height, so that none is told by colour alone.
struct Look {
  Color color;
  Icon icon;
  float height;  // Of its lanes, as a share of their room.
  std::string_view label;

  [[nodiscard]] std::string_view brief_label() const { return label.substr(label.rfind(' ') + 1); }
};
Look look_of(const Theme& theme, Activity activity);
Color color_of(const Theme& theme, Space space);
// A struct's buffer, such as "graph.edges", shortens to its member. Returns the width.
float draw_array_name(Canvas& canvas, Rect box, std::string_view name, float size, Color color);

}  // namespace warpwalk
