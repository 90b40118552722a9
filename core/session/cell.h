// One element of a buffer, or of a block's shared array.
#pragma once

#include <cstdint>
#include <string>

#include "core/base/types.h"

namespace warpwalk {

struct Access;
struct Prepared;

struct Cell {
  Space space = Space::Global;  // Shared, or Global for all that lies in device memory.
  Address address = 0;          // Physical.
  std::uint32_t bytes = 0;
  std::uint64_t block = 0;  // For Shared.
  bool operator==(const Cell&) const = default;
};

// `block` is the one that makes the access.
LaneMask lanes_touching(const Access& access, std::uint64_t block, const Cell& cell);
// "out[200]", or "?" where the launch has nothing there.
std::string cell_name(const Prepared& prepared, const Cell& cell);

}  // namespace warpwalk
