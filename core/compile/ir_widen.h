// Lets the optimised build use the wide accesses that a card's compiler would.
#pragma once

#include <string>

#include "core/compile/ir_module.h"

namespace warpwalk::ir {

// Before opt, on a line of Module::globals. A card's assembler knows where each shared array lies, and merges
// neighbouring accesses accordingly.
void align_shared_array(std::string& global);

// After opt. A card reads three members of a float4 in one access, where LLVM takes two.
void widen_triples(Function& function);

}  // namespace warpwalk::ir
