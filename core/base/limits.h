// Bounds on what input may cost. Each is far above real use, and a refusal names the flag that raises it.
#pragma once

#include <cstdint>

namespace warpwalk {

struct Limits {
  std::uint64_t file_bytes = 64ULL << 20;   // --max-file-bytes: a text file
  std::uint64_t nesting = 64;               // --max-nesting: YAML collections inside each other
  std::uint64_t yaml_nodes = 4'000'000;     // --max-yaml-nodes: after aliases are expanded
  std::uint64_t memory_bytes = 4ULL << 30;  // --max-memory: all of a run's buffers
  std::uint64_t compile_seconds = 60;       // --max-compile-seconds
  std::uint64_t instructions = 60'000'000;  // --max-instructions: warp instructions while no block finishes
  std::uint64_t warps = 60'000'000;         // --max-instructions too: the warps of a launch
};

// With no window to fill, a run that is getting on may take far longer.
inline constexpr std::uint64_t kMostUnattendedInstructions = 2'000'000'000;

}  // namespace warpwalk
