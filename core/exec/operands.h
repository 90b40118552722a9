// What an operand holds for one thread, be it a register, a literal, or a special register such as %tid.x.
#pragma once

#include "core/exec/warp.h"

namespace warpwalk {

// All that a special register can depend on, but for the lane.
struct WarpPlace {
  const Plan& plan;
  const Block& block;
  std::uint32_t warp;
  const CallFrame& frame;
  Cycle now;
};

std::uint64_t special_value(const WarpPlace& at, const ptx::Operand& operand, unsigned lane);

// An operand's bits in one lane, for display. Clocks read as 0.
std::uint64_t read_operand(const Plan& plan, const Block& block, std::uint32_t warp, const CallFrame& frame,
                           const ptx::Operand& operand, unsigned lane);

}  // namespace warpwalk
