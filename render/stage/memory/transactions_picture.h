// An access to device memory: its transactions with their wasted bytes, over their trips.
#pragma once

#include "render/stage/memory/access_context.h"

namespace warpwalk {

void draw_transactions(const AccessContext& context, Rect area);

}  // namespace warpwalk
