// PTX is not machine code: a GPU's own assembler needs no instruction for copies, parameters, and the
// arithmetic that fits inside a neighbouring instruction. This marks those, so that the cycle model does not
// charge for them.
#pragma once

#include "core/ptx/body.h"

namespace warpwalk::ptx {

void mark_folded(Body& body);

}  // namespace warpwalk::ptx
