// The occupancy calculator: what limits the blocks on a multiprocessor, with sliders for asking "what if".
#pragma once

#include "app/panels/panel_context.h"

namespace warpwalk {

BlockNeeds needs_of(const Plan& plan);  // Where the sliders start.

}  // namespace warpwalk
