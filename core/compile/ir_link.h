// Joins two modules of LLVM IR.
#pragma once

#include "core/compile/ir_module.h"

namespace warpwalk::ir {

// Adds the functions of a module that has no debug information, in place of their declarations.
void link(Module& module, const Module& library);

}  // namespace warpwalk::ir
