// The grids and blocks that might suit a kernel, going by the indices that it reads and its shared tile.
#pragma once

#include <cstdint>
#include <vector>

#include "core/base/types.h"
#include "core/exec/kernel.h"

namespace warpwalk {

struct LaunchShape {
  Dim3 grid, block;
  Dim3 extent;  // Of the data.
  [[nodiscard]] bool flat() const { return extent.y == 1 && extent.z == 1; }
};

// The likeliest first; never empty. `flat_blocks` is the size of a one-dimensional grid.
std::vector<LaunchShape> shapes_to_try(const Kernel& kernel, std::uint32_t flat_blocks);

// A kernel that never asks for its block's size was written for one size.
bool has_fixed_size(const Kernel& kernel);
bool has_shared_tile(const Kernel& kernel);

}  // namespace warpwalk
