#include "core/compiler/block_order.h"

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>

#include <vector>

namespace warpwalk::compiler {

// Reverse post-order, from a search that takes the ways out of a loop first.
void order_blocks(llvm::Function& function) {
  const llvm::LoopInfo loops{llvm::DominatorTree(function)};
  llvm::SmallPtrSet<llvm::BasicBlock*, 32> seen;
  std::vector<llvm::BasicBlock*> trail = {&function.getEntryBlock()};
  while (trail.size() > 1 ||
         llvm::any_of(llvm::successors(trail[0]), [&](auto* to) { return !seen.contains(to); })) {
    const llvm::Loop* loop = loops.getLoopFor(trail.back());
    const auto stays = [&](const llvm::BasicBlock* to) { return loop != nullptr && loop->contains(to); };
    llvm::BasicBlock* next = nullptr;
    for (llvm::BasicBlock* to : llvm::successors(trail.back()))
      if (!seen.contains(to) && (next == nullptr || stays(next) || !stays(to))) next = to;
    if (next != nullptr) {
      seen.insert(next);
      trail.push_back(next);
    } else {
      trail.back()->moveAfter(trail.front());
      trail.pop_back();
    }
  }
}

}  // namespace warpwalk::compiler
