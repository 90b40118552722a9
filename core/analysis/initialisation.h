// Finds reads of shared and local memory that nothing has written. On hardware they hold what was left there.
#pragma once

#include "core/analysis/block_states.h"
#include "core/analysis/reporter.h"

namespace warpwalk {

class InitialisationCheck {
 public:
  void on_block_start(const Block& block);
  void on_issue(const Reporter& reporter, const Issue& issue);

 private:
  struct BlockState {
    std::vector<std::uint8_t> shared;           // 1 for each byte that has been written.
    std::vector<std::vector<LaneMask>> stacks;  // For each warp and byte, the lanes that have written it.
  };
  BlockStates<BlockState> blocks_;
};

}  // namespace warpwalk
