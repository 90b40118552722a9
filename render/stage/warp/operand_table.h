// The operands of the selected warp's last instruction, with a column for each lane.
#pragma once

#include "render/stage/parts/stage_context.h"

namespace warpwalk {

// The room for labels on the left, which the pictures under the table keep too.
inline constexpr float kWarpLabelWidth = 86;

// Cuts its room from the top of `area`. Returns the selected lane's column.
Rect draw_operand_table(const StageContext& stage, Rect& area);

}  // namespace warpwalk
