// Struct copies as a card makes them: LLVM alone would split a float4 and copy large structs byte by byte.
#pragma once

#include "core/compile/debug_types.h"

namespace warpwalk::ir {

// Turns struct copies and fills into the loads and stores that the type's alignment allows.
void expand_copies(Function& function, DebugTypes& types);

// LLVM's inliner copies a struct argument as if it were unaligned. So every call passes a plain address, and
// each function but a kernel makes its own copy, with the intrinsic that is declared last.
void pass_structs_by_address(Function& caller);
void copy_struct_parameters(Function& callee);
void declare_struct_copy(Module& module);

}  // namespace warpwalk::ir
