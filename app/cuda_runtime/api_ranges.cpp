// NVTX's ranges, which label the calls made within them.
#include "app/cuda_runtime/gpu.h"
#include "core/base/text.h"

using namespace warpwalk;
using namespace warpwalk::runtime;

namespace {

thread_local std::vector<std::uint64_t> pushed_ranges;

void change_ranges(const std::function<void(Gpu&)>& change) {
  Gpu::serve([&](Gpu& gpu) {
    change(gpu);
    if (gpu.recorder) gpu.recorder->set_label(gpu.label());
  });
}

}  // namespace

extern "C" {

std::uint64_t nvtxRangeStartA(const char* name) {
  constexpr std::size_t kLongestName = 100;
  static std::uint64_t last = 0;
  std::uint64_t number = 0;
  change_ranges([&](Gpu& gpu) {
    gpu.ranges[number = ++last] = first_bytes(name != nullptr ? name : "", kLongestName);
  });
  return number;
}
void nvtxRangeEnd(std::uint64_t number) {
  change_ranges([&](Gpu& gpu) { gpu.ranges.erase(number); });
}

// Both return the range's depth, from 0.
int nvtxRangePushA(const char* name) {
  pushed_ranges.push_back(nvtxRangeStartA(name));
  return static_cast<int>(pushed_ranges.size()) - 1;
}
int nvtxRangePop() {
  if (pushed_ranges.empty()) return -1;
  nvtxRangeEnd(pushed_ranges.back());
  pushed_ranges.pop_back();
  return static_cast<int>(pushed_ranges.size());
}

}  // extern "C"
