// A launch as it is asked for, and its plan once it has been checked against the GPU.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/exec/clustering.h"
#include "core/exec/kernel.h"
#include "core/preset/topology.h"
#include "core/rules/occupancy.h"

namespace warpwalk {

// An OpenCL `local` or Metal `threadgroup` pointer. Its address is filled in when the launch is planned.
struct SharedArgument {
  std::size_t parameter = 0;
  std::string name;
  DataTypePtr element;
  std::uint64_t bytes = 0;
};

struct Launch {
  std::shared_ptr<const Kernel> kernel;
  Dim3 grid, block;
  std::uint64_t dynamic_shared_bytes = 0;
  std::vector<std::byte> parameters;  // Program::parameter_bytes of them.
  std::vector<SharedArgument> shared_arguments;
  std::optional<std::uint32_t> registers;  // For each thread, in place of the estimate.
  std::uint64_t seed = 0;                  // 0 keeps blocks and warps in order; others shuffle them.
  Limits limits;
  Place place;                         // Where a refusal points.
  Language language = Language::Ptx;   // Whose rules its barriers and masks follow.
  std::uint64_t heap_bytes = 8 << 20;  // For malloc in the kernel. This is CUDA's default.
  std::optional<Dim3> cluster;         // In blocks; by default what the kernel asks for, if anything.
  Dim3 cut{0, 0, 0};                   // The threads that the last block along each axis lacks.

  [[nodiscard]] Dim3 size_of_block_at(Dim3 position) const {
    return {block.x - (position.x + 1 == grid.x ? cut.x : 0),
            block.y - (position.y + 1 == grid.y ? cut.y : 0),
            block.z - (position.z + 1 == grid.z ? cut.z : 0)};
  }
  [[nodiscard]] bool has_short_blocks() const { return (cut.x | cut.y | cut.z) != 0; }
};

struct SharedArray : DeclaredArray {
  std::uint32_t offset = 0, bytes = 0;  // In Block::shared.
  Address pointer = 0;
};

struct Plan {
  Launch launch;
  Occupancy occupancy;
  Topology topology;
  Clustering clusters;
  std::vector<SharedArray> shared;
  std::uint32_t shared_bytes = 0;
  std::uint32_t warp_width = 0, threads_per_block = 0, warps_per_block = 0;
  std::vector<Dim3> thread_positions;  // threadIdx, by the thread's number in its block.

  [[nodiscard]] const ptx::Program& program() const { return launch.kernel->program; }
  [[nodiscard]] const Preset& preset() const { return *launch.kernel->preset; }
  // How many blocks the whole chip holds at once.
  [[nodiscard]] std::uint64_t block_slots() const {
    return std::uint64_t{occupancy.blocks_per_multiprocessor} * preset().multiprocessors;
  }
  // The number in the grid of the block that is dispatched at this turn.
  [[nodiscard]] std::uint64_t block_at_turn(std::uint64_t turn) const;
};

// Throws InputError for a launch that the GPU would refuse.
std::shared_ptr<const Plan> plan_launch(Launch launch);

}  // namespace warpwalk
