// The Memory view: the selected warp's latest access, from its lanes to whatever serves them.
#pragma once

#include "render/stage/parts/stage_context.h"

namespace warpwalk {

// A selected finding takes its place, and so does the map of spaces before the first access.
void draw_memory_view(const StageContext& stage, Rect area);

}  // namespace warpwalk
