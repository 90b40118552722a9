// Finds the short branches that machine code would do without a jump, by guarding each instruction.
#pragma once

#include "core/ptx/registers.h"

namespace warpwalk::ptx {

void mark_predicated(Body& body);

// Where a short `if` loads from global memory next to other such loads, its branch gives way to guards, so
// that the loads can be in flight together.
void guard_short_loads(Body& body);  // Needs the joins, and what is folded.

}  // namespace warpwalk::ptx
