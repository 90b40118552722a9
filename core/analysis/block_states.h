// What a check keeps for each resident block. Checkpoints share the states of blocks that have not moved.
#pragma once

#include <vector>

#include "core/base/cow.h"
#include "core/exec/warp.h"

namespace warpwalk {

template <class State>
class BlockStates {
 public:
  // For a block that is starting. It holds whatever the slot's last block left, so that storage is reused.
  State& claim(const Block& block) {
    if (block.slot >= states_.size()) states_.resize(block.slot + 1);
    return edit(block);
  }
  State& edit(const Block& block) { return states_[block.slot].edit(); }
  [[nodiscard]] const std::vector<Cow<State>>& all() const { return states_; }

 private:
  std::vector<Cow<State>> states_;
};

}  // namespace warpwalk
