// Grids of small cells, for caches, registers and buffers.
#pragma once

#include "core/session/frame.h"
#include "render/canvas/canvas.h"

namespace warpwalk {

// Shrinks a grid of small cells until they and their gaps are whole pixels, or they would look uneven.
Grid on_whole_pixels(const Canvas& canvas, Grid grid);
// Room for `count` square cells, in the middle of `area`.
Grid square_cells(Rect area, std::size_t count);
// How many cells fill `area` at the usual size, where they stand for a share and not for things.
std::size_t cells_that_fill(Rect area);
// A small cache has a cell for each line, faint while its data is on the way. A large one fills like a bar.
void draw_cache_cells(Canvas& canvas, Rect area, const CacheState& cache, double time, Color color);

}  // namespace warpwalk
