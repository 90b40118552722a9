// The Lane view: one thread, with its place in the grid, its operands bit by bit and its variables.
#pragma once

#include "render/stage/parts/stage_context.h"

namespace warpwalk {

void draw_lane_view(const StageContext& stage, Rect area);

}  // namespace warpwalk
