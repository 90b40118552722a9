// The matrices of one `wmma.mma`, put together from its lanes' registers, for display.
#pragma once

#include <array>
#include <span>

#include "core/base/types.h"
#include "core/ptx/program.h"

namespace warpwalk {

struct LaneMatrix {
  static constexpr unsigned kSide = 16;
  struct Element {
    double value = 0;
    unsigned lane = 0;  // That holds it.
  };
  std::array<std::array<Element, kSide>, kSide> rows;
};

// A, B, C and D of D = A * B + C, in the 32 lanes that `lane` is one of. `operands` has each operand's bits.
std::array<LaneMatrix, 4> matrices_of(const ptx::Instruction& instruction,
                                      std::span<const std::array<std::uint64_t, kMaxLanes>> operands,
                                      unsigned lane);

}  // namespace warpwalk
