// The addresses that one memory instruction of one warp asks for.
#pragma once

#include <array>

#include "core/base/types.h"

namespace warpwalk {

struct Footprint {
  LaneMask active;
  std::uint32_t bytes = 0;                 // For each lane: 1, 2, 4, 8 or 16, naturally aligned.
  std::uint32_t width = 32;                // Lanes in the warp.
  std::array<Address, kMaxLanes> address;  // Physical; meaningful for active lanes only.
};

}  // namespace warpwalk
