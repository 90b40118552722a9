#include "app/cuda_runtime/host_memory.h"

#include <algorithm>
#include <cstring>
#include <utility>

namespace warpwalk::runtime {
namespace {

// Calls `move` with the offset and length of what differs in each page, and returns those parts, joined where
// their pages are neighbours.
template <class Old, class New, class Move>
void for_differences(const HostBlock& block, Old old_page, New new_page, Move move,
                     std::vector<Stretch>& changed) {
  bool follows_change = false;
  for (std::uint64_t offset = 0; offset < block.host.bytes; offset += DeviceMemory::kPageBytes) {
    const std::byte *old = old_page(offset), *now = new_page(offset);
    std::uint64_t first = 0, end = std::min(DeviceMemory::kPageBytes, block.host.bytes - offset);
    if (old == now || std::memcmp(old, now, end) == 0) {
      follows_change = false;
      continue;
    }
    while (old[first] == now[first]) ++first;
    while (old[end - 1] == now[end - 1]) --end;
    move(offset + first, std::span(now + first, end - first));
    if (!std::exchange(follows_change, true)) changed.push_back({block.device + offset + first});
    changed.back().bytes = block.device + offset + end - changed.back().start;
  }
}

auto pages_of(const DeviceMemory& memory, const HostBlock& block) {
  const std::size_t index = memory.origin_of(block.device) - memory.allocations().data();
  return [&memory, index](std::uint64_t offset) { return memory.bytes_at(index, offset); };
}

}  // namespace

HostBlock* HostMemory::find(Address at) {
  auto after = blocks_.upper_bound(at);
  if (after == blocks_.begin()) return nullptr;
  HostBlock& block = (--after)->second;
  return block.host.holds(at) ? &block : nullptr;
}

std::vector<Stretch> HostMemory::send_changes(DeviceMemory& device) const {
  std::vector<Stretch> changed;
  for (const auto& [start, block] : blocks_)
    if (block.reachable)
      for_differences(
          block, pages_of(device, block),
          [&](std::uint64_t offset) { return reinterpret_cast<const std::byte*>(block.host.start + offset); },
          [&](std::uint64_t offset, std::span<const std::byte> bytes) {
            std::ignore = device.write(block.device + offset, bytes);
          },
          changed);
  return changed;
}

void HostMemory::fetch_changes(const DeviceMemory& before, const DeviceMemory& after) const {
  std::vector<Stretch> changed;
  for (const auto& [start, block] : blocks_)
    if (block.reachable)
      for_differences(
          block, pages_of(before, block), pages_of(after, block),
          [&](std::uint64_t offset, std::span<const std::byte> bytes) {
            std::ranges::copy(bytes, reinterpret_cast<std::byte*>(block.host.start + offset));
          },
          changed);
}

}  // namespace warpwalk::runtime
