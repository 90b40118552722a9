// The addresses that one memory instruction of one warp asks for.
#pragma once

#include <array>

#include "core/base/types.h"

namespace warpwalk {

struct Footprint {
  LaneMask active;
  std::uint32_t bytes = 0;                 // For each lane: 1, 2, 4, 8 or 16, naturally aligned.
  std::array<Address, kMaxLanes> address;  // Physical; meaningful for active lanes only.
};

// Visits the active lanes in runs of `lanes`, which hardware serves one after another.
template <class Visit>
void for_each_run(LaneMask active, unsigned lanes, Visit visit) {
  for (unsigned first = 0; first < kMaxLanes && active.bits >> first != 0; first += lanes) {
    const LaneMask run = active & LaneMask{LaneMask::first(lanes).bits << first};
    if (run.any()) visit(run);
  }
}

}  // namespace warpwalk
