// The Multiprocessor view: schedulers pick warps, instructions flow down the lanes, and the stores fill.
#pragma once

#include "render/stage/parts/stage_context.h"

namespace warpwalk {

// Returns the place of the selected warp.
Rect draw_multiprocessor_view(const StageContext& stage, Rect area);

}  // namespace warpwalk
