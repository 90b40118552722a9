// Keeps LLVM from savings that nvcc does not make, and whose absence courses teach.
#pragma once

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/ScalarEvolution.h>

namespace warpwalk::compiler {

// `t % (2 * gap)` stays a division when `gap` doubles in a loop, and a function that calls itself twice keeps
// both calls.
void hide_savings(llvm::Function& function);
// For after the optimiser.
void reveal_divisors(llvm::Function& function);

// For a loop whose inner loops are already unrolled. With a long body it stays a loop, unless a pragma asks
// otherwise or an array needs constant indices to live in registers.
void choose_unrolling(llvm::Loop& loop, llvm::ScalarEvolution& evolution);

}  // namespace warpwalk::compiler
