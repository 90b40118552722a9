// Warps issue in order, so a GPU's own assembler starts loads early and interleaves independent work. PTX
// comes before that step; this does the same within each basic block, without changing what a thread
// computes.
#pragma once

#include "core/ptx/registers.h"

namespace warpwalk::ptx {

void reorder(Body& body, const LiveOut& live_out, const std::vector<std::uint8_t>& weights);

}  // namespace warpwalk::ptx
