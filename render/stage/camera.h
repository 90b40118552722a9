// How far the stage is zoomed in, and on which point.
#pragma once

#include "render/canvas/geometry.h"

namespace warpwalk {

struct Camera {
  float zoom = 1;
  Point centre{0.5F, 0.5F};  // In fractions of the stage's size, like every point below.

  // Each of these keeps the camera inside the stage.
  [[nodiscard]] Camera clamped() const;
  [[nodiscard]] Camera dragged(Point motion) const;
  [[nodiscard]] Camera zoomed(float factor, Point pointer) const;  // What is under the pointer stays there.

  // Where the corner of `room` goes, for Canvas::transformed.
  [[nodiscard]] Point origin(Rect room) const { return room.centre() - room.at(centre.x, centre.y) * zoom; }
  [[nodiscard]] bool is_near(const Camera& other) const;  // Too near to see a difference.
  bool operator==(const Camera&) const = default;
};

Camera mix(Camera from, Camera to, float t);

}  // namespace warpwalk
