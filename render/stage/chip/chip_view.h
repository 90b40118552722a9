// The Chip view: blocks fly from the dispatcher to multiprocessors, and requests travel out to DRAM.
#pragma once

#include "render/stage/parts/stage_context.h"

namespace warpwalk {

// Returns the place of the selected multiprocessor.
Rect draw_chip_view(const StageContext& stage, Rect area);

}  // namespace warpwalk
