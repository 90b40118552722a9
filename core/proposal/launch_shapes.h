// The grids, blocks and sizes of data that might suit a kernel, going by the indices that it reads, its
// shared tile and the file's own launch.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "core/base/types.h"
#include "core/exec/kernel.h"
#include "core/proposal/written_launch.h"

namespace warpwalk {

struct LaunchShape {
  Dim3 grid, block;
  Dim3 extent;             // Of the data.
  std::uint32_t side = 1;  // Of a matrix, which flat data may be too.
  [[nodiscard]] bool flat() const { return extent.y == 1 && extent.z == 1; }
};

// Both give the likeliest first, and never nothing.
std::vector<Dim3> blocks_to_try(const Kernel& kernel, const std::optional<WrittenLaunch>& written);
std::vector<LaunchShape> shapes_to_try(const Kernel& kernel, Dim3 block,
                                       const std::optional<WrittenLaunch>& written);

// A kernel that has a shared array, or never asks for its block's size, was written for one size.
bool assumes_block_size(const Kernel& kernel);

}  // namespace warpwalk
