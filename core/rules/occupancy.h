// How many blocks of a kernel fit on one multiprocessor, and whether a launch is possible at all.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/base/types.h"
#include "core/preset/preset.h"

namespace warpwalk {

struct BlockNeeds {
  std::uint64_t threads = 0;
  std::uint32_t registers_per_thread = 0;
  std::uint64_t shared_bytes = 0;  // Static and dynamic together.
  std::uint32_t parameter_bytes = 0;
};

// Where several allow equally few blocks, the first of these is named.
enum class Limiter : std::uint8_t { Warps, Blocks, Registers, SharedMemory };

// For reports: "warps", "blocks", "registers", "shared_memory".
std::string_view limiter_key(Limiter limiter);
// For sentences: "warp slots", "block slots", "registers", "shared memory".
std::string_view limiter_name(Limiter limiter);

inline constexpr std::uint32_t kNoLimit = ~std::uint32_t{0};

struct Occupancy {
  std::uint32_t blocks_per_multiprocessor = 0;
  std::uint32_t warps_per_multiprocessor = 0;
  std::uint32_t registers_per_thread = 0;
  Limiter limiter = Limiter::Warps;
  // The blocks that each resource alone would allow; kNoLimit for one that the kernel does not use.
  std::uint32_t by_warps = 0, by_blocks = 0, by_registers = 0, by_shared_memory = 0;
  // What one block takes, after rounding to the allocation units.
  std::uint32_t warps_per_block = 0;
  std::uint64_t registers_per_block = 0, shared_bytes_per_block = 0;
  std::uint32_t carve_out = 0;  // The multiprocessor's shared memory during this launch.
  std::uint64_t l1_bytes = 0;   // What that leaves to the L1.
  double fraction = 0;          // Of the warp slots.
  std::string why_none;         // A sentence, where no block fits.
};

Occupancy occupancy(const Preset& preset, const BlockNeeds& needs);

// Why the chip would refuse this launch. `needs.threads` is taken from `block`.
std::optional<std::string> launch_refusal(const Preset& preset, Dim3 grid, Dim3 block, BlockNeeds needs);

}  // namespace warpwalk
