// The Warp view: one instruction across its lanes, over its paths, a shuffle or the progress of its block.
#pragma once

#include "render/stage/parts/stage_context.h"

namespace warpwalk {

// Returns the place of the selected lane.
Rect draw_warp_view(const StageContext& stage, Rect area);

}  // namespace warpwalk
