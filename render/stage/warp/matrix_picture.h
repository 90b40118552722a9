// A product on a tensor core: its four matrices, the part that one lane holds, and one sum worked through.
#pragma once

#include "render/stage/parts/stage_context.h"

namespace warpwalk {

void draw_matrix_product(const StageContext& stage, Rect area, const IssueRecord& issue);

}  // namespace warpwalk
