// A finding on the stage: the threads involved, their lines, and the memory at which they meet.
#pragma once

#include "render/stage/parts/stage_context.h"

namespace warpwalk {

void draw_finding(const StageContext& stage, Rect area, const Finding& finding);

}  // namespace warpwalk
