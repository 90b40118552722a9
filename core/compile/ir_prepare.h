// The edits to LLVM IR between clang and opt.
#pragma once

#include "core/compile/ir_module.h"
#include "core/compile/source_files.h"

namespace warpwalk::ir {

// Fills the tables of `compiled`, and shapes the module for the build.
void prepare(Module& module, const SourceFiles& files, Build build, Compiled& compiled);

}  // namespace warpwalk::ir
