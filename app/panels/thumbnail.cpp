#include "app/panels/thumbnail.h"

#include "render/stage/stage.h"

namespace warpwalk {

void draw_thumbnail(Canvas& canvas, Rect area, const Cover& cover) {
  constexpr float kWidth = 820;
  canvas.box(area, canvas.theme().well, corner::kCard);
  if (!cover.frame || !canvas.visible(area)) return;
  const auto small = canvas.miniature();
  const auto placed = canvas.transformed({area.x, area.y}, area.w / kWidth);
  draw_still_stage(canvas, {0, 0, kWidth, kWidth * area.h / area.w}, *cover.frame,
                   static_cast<double>(cover.frame->now), {.view = cover.view, .data = cover.data});
}

}  // namespace warpwalk
