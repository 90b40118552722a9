// From PTX text to a launch that has been checked against the GPU. Everything here throws InputError.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/base/limits.h"
#include "core/compile/compile.h"
#include "core/exec/device_memory.h"
#include "core/preset/preset.h"
#include "core/ptx/module.h"
#include "core/ptx/program.h"
#include "core/rules/occupancy.h"

namespace warpwalk {

// A module whose __device__ and __constant__ variables have been given memory and their first values.
struct LoadedModule {
  std::shared_ptr<const Compiled> compiled;
  ptx::Module syntax;
  std::map<std::string, Address> statics;  // By symbol.
};

// `file` names the PTX in messages.
LoadedModule load_module(std::shared_ptr<const Compiled> compiled, const std::string& file,
                         DeviceMemory& memory, const Limits& limits = {});

struct Steps;

// One kernel, made ready for one GPU. It serves any number of launches.
struct Kernel {
  std::string name;
  std::shared_ptr<const Compiled> compiled;
  std::shared_ptr<const Preset> preset;
  Build build = Build::Optimised;
  ptx::Program program;  // functions[0].parameters says where each argument goes in Launch::parameters.
  std::vector<Diagnostic> demotions;  // What this GPU does differently from what the source asks.
  std::shared_ptr<const Steps> steps;
};

// Refuses, with its line, an instruction that is unknown or that needs a feature this GPU lacks.
std::shared_ptr<const Kernel> load_kernel(const LoadedModule& module, const std::string& symbol,
                                          std::shared_ptr<const Preset> preset, Build build);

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
  Place place;  // Where a refusal points.
};

struct SharedArray {
  std::string name;
  DataTypePtr element;  // May be null.
  bool is_array = true;
  std::uint32_t offset = 0, bytes = 0;  // In Block::shared.
};

struct Plan {
  Launch launch;
  Occupancy occupancy;
  std::vector<SharedArray> shared;
  std::uint32_t shared_bytes = 0;
  std::uint32_t warp_width = 0, threads_per_block = 0, warps_per_block = 0;
  std::vector<Dim3> thread_positions;  // threadIdx, by the thread's number in its block.

  [[nodiscard]] const ptx::Program& program() const { return launch.kernel->program; }
  [[nodiscard]] const Preset& preset() const { return *launch.kernel->preset; }
  // The number in the grid of the block that is dispatched at this turn.
  [[nodiscard]] std::uint64_t block_at_turn(std::uint64_t turn) const;
};

// Refuses a launch that the GPU would refuse.
std::shared_ptr<const Plan> plan_launch(Launch launch);

}  // namespace warpwalk
