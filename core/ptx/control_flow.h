// A function's basic blocks, and where its divergent branches join.
#pragma once

#include <span>
#include <vector>

#include "core/ptx/program.h"

namespace warpwalk::ptx {

struct BasicBlock {
  Pc first = 0, end = 0;
  std::vector<std::uint32_t> successors;  // After a conditional branch: the next block, then the target.
  std::vector<std::uint32_t> predecessors;
};

// The code must end in an unguarded jump or return. Branch targets index `code`.
std::vector<BasicBlock> find_blocks(std::span<const Instruction> code);

// Sets each branch's join to its immediate post-dominator, leaving early exits out of account: lanes that
// return in the middle of an `if` must not keep the others from meeting at its end.
void find_joins(std::span<Instruction> code, const std::vector<BasicBlock>& blocks);

}  // namespace warpwalk::ptx
