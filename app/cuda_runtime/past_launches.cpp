#include "app/cuda_runtime/past_launches.h"

#include <algorithm>
#include <cstring>

namespace warpwalk::runtime {
namespace {

bool is_same_plan(const Plan& a, const Plan& b) {
  const auto fields = [](const Launch& x) {
    return std::tie(x.kernel, x.grid, x.block, x.cut, x.cluster, x.dynamic_shared_bytes, x.heap_bytes,
                    x.parameters);
  };
  return fields(a.launch) == fields(b.launch) &&
         std::ranges::equal(a.shared, b.shared, {}, &SharedArray::bytes, &SharedArray::bytes);
}

// A texture never changes, so two memories differ in theirs only if one has more.
bool is_same_memory(const DeviceMemory& a, const DeviceMemory& b) {
  const auto fields = [](const Allocation& x) { return std::tie(x.bytes, x.freed, x.name, x.element); };
  if (!std::ranges::equal(a.allocations(), b.allocations(), {}, fields, fields)) return false;
  for (std::uint64_t handle = 1; a.texture(handle) != nullptr || b.texture(handle) != nullptr; ++handle)
    if (a.texture(handle) == nullptr || b.texture(handle) == nullptr) return false;
  for (std::size_t index = 0; index < a.allocations().size(); ++index) {
    const Allocation& allocation = a.allocations()[index];
    for (std::uint64_t at = 0; at < allocation.bytes && !allocation.freed; at += DeviceMemory::kPageBytes) {
      const std::byte *first = a.bytes_at(index, at), *second = b.bytes_at(index, at);
      if (first != second &&
          std::memcmp(first, second, std::min(DeviceMemory::kPageBytes, allocation.bytes - at)) != 0)
        return false;
    }
  }
  return true;
}

bool is_subset(ByteSet part, const ByteSet& whole) {
  part.remove(whole);
  return !part.first_shared_with(part);
}

}  // namespace

const LaunchResult* PastLaunches::recall(const Plan& plan, const DeviceMemory& memory, const ByteSet& unset) {
  for (Past& past : launches_)
    if (is_same_plan(past.result.run.plan(), plan) && is_same_memory(past.before, memory) &&
        is_subset(past.unset, unset) && is_subset(unset, past.unset)) {
      past.before = memory;  // Shared pages are quick to compare next time.
      ++recalled_;
      return &past.result;
    }
  return nullptr;
}

void PastLaunches::keep(const DeviceMemory& before, const ByteSet& unset, const LaunchResult& result) {
  constexpr std::size_t kMostKept = 32;
  launches_.push_front({before, unset, result});
  std::uint64_t bytes = 0;
  std::size_t kept = 0;
  for (; kept < std::min(kMostKept, launches_.size()) && bytes <= most_bytes_; ++kept)
    bytes += launches_[kept].before.bytes_held() + launches_[kept].result.run.bytes_held();
  launches_.erase(launches_.begin() + static_cast<std::ptrdiff_t>(kept), launches_.end());
}

}  // namespace warpwalk::runtime
