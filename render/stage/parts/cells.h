// Grids of small cells, for caches, registers and buffers.
#pragma once

#include "core/session/frame.h"
#include "render/canvas/canvas.h"

namespace warpwalk {

// Shrinks a grid of small cells until they and their gaps are whole pixels, or they would look uneven.
Grid on_whole_pixels(const Canvas& canvas, Grid grid);
// Room for `count` square cells, in the middle of `area`.
Grid square_cells(Rect area, std::size_t count);

}  // namespace warpwalk
