// Removes the clutter that llc leaves in a function's PTX, without touching a branch or access of the source.
#pragma once

#include <vector>

#include "core/compile/ptx_line.h"

namespace warpwalk {

void remove_clutter(std::vector<PtxLine>& body);

}  // namespace warpwalk
