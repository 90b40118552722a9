// The latest launches, kept so that one that is repeated on the same input need not run again. A run is a
// pure function of its plan, of all device memory and of which bytes are unset, so the result is exact.
#pragma once

#include <deque>

#include "core/analysis/run.h"
#include "core/analysis/touches.h"

namespace warpwalk::runtime {

struct LaunchResult {
  Run run;
  std::vector<Finding> findings, notes;
  UsedBytes touches;
};

class PastLaunches {
 public:
  explicit PastLaunches(const Limits& limits) : most_bytes_(limits.memory_bytes / 4) {}

  const LaunchResult* recall(const Plan& plan, const DeviceMemory& memory, const ByteSet& unset);  // Or null.
  void keep(const DeviceMemory& before, const ByteSet& unset, const LaunchResult& result);
  [[nodiscard]] std::uint64_t recalled() const { return recalled_; }

 private:
  struct Past {
    DeviceMemory before;
    ByteSet unset;
    LaunchResult result;
  };

  std::uint64_t most_bytes_, recalled_ = 0;
  std::deque<Past> launches_;  // The latest first.
};

}  // namespace warpwalk::runtime
