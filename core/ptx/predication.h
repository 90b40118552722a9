// Finds the short branches that machine code would do without a jump, by guarding each instruction.
#pragma once

#include "core/ptx/body.h"

namespace warpwalk::ptx {

void mark_predicated(Body& body);  // Needs the joins, and what is folded.

}  // namespace warpwalk::ptx
