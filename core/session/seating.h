// The places for warps on the chip, and how a launch numbers them.
#pragma once

#include <cstdint>

#include "core/exec/launch.h"
#include "core/exec/warp.h"

namespace warpwalk {

// A place for one warp on the chip. Blocks come and go, and the seat stays.
struct Seat {
  std::uint32_t multiprocessor = 0, slot = 0, warp = 0;
  bool operator==(const Seat&) const = default;
};

// Numbers the seats of a launch.
struct Seating {
  std::uint32_t multiprocessors = 0, slots = 0, warps = 0;  // Slots of each SM, and warps of each block.

  Seating() = default;
  explicit Seating(const Plan& plan)
      : multiprocessors(plan.preset().multiprocessors),
        slots(plan.occupancy.blocks_per_multiprocessor),
        warps(plan.warps_per_block) {}
  [[nodiscard]] Seat seat_of(const Block& block, std::uint32_t warp) const {
    return {block.multiprocessor, block.slot % slots, warp};
  }
  [[nodiscard]] std::size_t slot_index(Seat seat) const {
    return std::size_t{seat.multiprocessor} * slots + seat.slot;
  }
  [[nodiscard]] std::size_t warp_index(Seat seat) const { return slot_index(seat) * warps + seat.warp; }
  [[nodiscard]] bool has(Seat seat) const {
    return seat.multiprocessor < multiprocessors && seat.slot < slots && seat.warp < warps;
  }
};

}  // namespace warpwalk
