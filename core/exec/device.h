// What all the blocks of a launch share.
#pragma once

#include <string>

#include "core/exec/device_memory.h"

namespace warpwalk {

enum class Ending : std::uint8_t {
  Running,
  Completed,
  Stuck,    // It is proved that the launch can never finish.
  TooLong,  // Limits::instructions went by without a block finishing.
};

// A launch that a kernel has asked for. It starts once that kernel has ended.
struct ChildLaunch {
  Address kernel = 0;  // As ptx::function_address gives it.
  Dim3 grid, block;
  std::uint32_t shared_bytes = 0;
  bool is_tail = false;  // It follows all that are not.
  std::vector<std::vector<std::byte>> arguments;
};

struct Device {
  DeviceMemory memory;
  Cow<std::string> output;  // From printf.
  Cow<std::vector<ChildLaunch>> children;
  Ending ending = Ending::Running;
  std::uint64_t blocks_started = 0, blocks_finished = 0;
  std::uint64_t instructions = 0;
  std::uint64_t instructions_at_last_finish = 0, instructions_at_last_trial = 0;
  std::uint64_t changes_at_last_trial = 0;
  std::uint64_t limit_met = 0;   // Of a launch that ended TooLong.
  std::uint64_t heap_bytes = 0;  // Taken by malloc in the kernel.
  std::uint64_t changes = 0;     // Counts whatever could let a waiting warp go on.
};

}  // namespace warpwalk
