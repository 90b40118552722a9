// The selected block's warps as runners on a track through the kernel, with a gate at each barrier.
#pragma once

#include "render/stage/parts/stage_context.h"

namespace warpwalk {

void draw_track(const StageContext& stage, Rect area);

}  // namespace warpwalk
