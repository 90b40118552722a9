// A multiprocessor's registers, shared memory and caches, as a row of cards whose cells fill.
#pragma once

#include "render/stage/parts/stage_context.h"

namespace warpwalk {

void draw_stores(const StageContext& stage, Rect area);

}  // namespace warpwalk
