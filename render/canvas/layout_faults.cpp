#include "render/canvas/layout_faults.h"

#include <fmt/core.h>

namespace warpwalk {

std::vector<std::string> layout_faults(const Picture& picture, float least_pixels) {
  constexpr float kSlack = 0.75F;  // Pixels.
  struct Seen {
    Rect bounds;
    const TextRun* run;
  };
  std::vector<std::string> faults;
  std::vector<Seen> seen;
  for (const Shape& shape : picture.shapes) {
    if (shape.kind != Shape::Kind::Text) continue;
    const TextRun& run = picture.texts[shape.first];
    const Rect visible = shape.bounds.within(picture.clips[shape.clip]);
    const auto fault = [&](std::string_view what) {
      faults.push_back(fmt::format("\"{}\" at {:.0f},{:.0f} {}", run.text, run.pen.x, run.pen.y, what));
    };
    if (run.elided && !run.cropped) fault("is elided");
    if (run.size < least_pixels) fault("is too small");
    if (!run.cropped && (visible.w < shape.bounds.w - kSlack || visible.h < shape.bounds.h - kSlack))
      fault("is clipped");
    for (const Seen& other : seen) {
      const Rect both = visible.within(other.bounds);
      if (other.run->layer == run.layer && both.w > kSlack && both.h > kSlack)
        fault(fmt::format("overlaps \"{}\"", other.run->text));
    }
    seen.push_back({visible, &run});
  }
  return faults;
}

}  // namespace warpwalk
