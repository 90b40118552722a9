// Lays a function out as nvcc does, with each loop in one piece and its test at the end. LLVM's own layout
// turns loops round, which splits a short `if` in two and adds jumps.
#pragma once

#include <llvm/IR/Function.h>

namespace warpwalk::compiler {

void order_blocks(llvm::Function& function);

}  // namespace warpwalk::compiler
