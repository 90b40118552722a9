// Warps issue in order, so a GPU's own assembler starts loads early and interleaves independent work. PTX
// comes before that step; this does the same within each basic block, without changing what a thread
// computes.
#pragma once

#include "core/ptx/registers.h"

namespace warpwalk::ptx {

// Nothing moves ahead while `most_live` machine registers are taken, unless a block starts with nearly as
// many.
void reorder(Body& body, const std::vector<std::uint8_t>& weights, std::uint32_t most_live);

}  // namespace warpwalk::ptx
