// The Spaces view: a map of the spaces that a program names against the places on this GPU where they live.
#pragma once

#include "render/stage/parts/stage_context.h"

namespace warpwalk {

void draw_spaces_view(const StageContext& stage, Rect area);

}  // namespace warpwalk
