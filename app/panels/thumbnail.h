// A stage in miniature, for a card or a strip.
#pragma once

#include "core/lesson/page.h"
#include "render/canvas/canvas.h"

namespace warpwalk {

void draw_thumbnail(Canvas& canvas, Rect area, const Cover& cover);  // Only a ground, until it has a frame.

}  // namespace warpwalk
