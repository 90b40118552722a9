// The edits that let the PTX say where the source's variables are.
#pragma once

#include <vector>

#include "core/compile/debug_info.h"

namespace warpwalk::ir {

// Lists the user's variables, and renames each to its index in the list, which then survives opt and llc.
std::vector<SourceVariable> number_variables(Module& module, DebugInfo& debug);

// The rest are for the written build, in this order.
// Passes each of the user's local arrays through ww.array, which also stops opt from moving it to registers.
void pin_arrays(Function& function, const Module& module, DebugInfo& debug);
// Once variables are in registers: adds the comments that say which, and tags those that stayed in memory.
void mark_variables(Module& module, std::vector<SourceVariable>& variables);
// A global address is the same number as its generic one, so a comment need not keep the conversion alive.
void mark_pointers_without_conversion(Function& function);

}  // namespace warpwalk::ir
