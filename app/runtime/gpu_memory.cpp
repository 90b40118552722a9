// Allocations, on the device and on the host.
#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

#include "app/runtime/gpu.h"
#include "core/base/os_native.h"
#include "core/base/phrases.h"

namespace warpwalk::runtime {
namespace {

// A fresh address each time lets a use after free be found, but only the first 500 can be shared with the
// host. So a program that allocates in a loop gets its old ones back, as on a card.
constexpr std::size_t kFreshAllocations = 128;
constexpr std::uint64_t kMostSpareBytes = 1ULL << 30;

}  // namespace

std::uint64_t Gpu::free_bytes() const {
  return std::min(preset->dram.bytes, prepare_options_.limits.memory_bytes) - allocated_bytes_;
}

Address Gpu::allocate(std::uint64_t bytes) {
  if (bytes == 0) return 0;
  if (bytes > free_bytes() && bytes <= preset->dram.bytes - allocated_bytes_)
    voice_.warn(
        {{},
         fmt::format(
             "an allocation of {} fails, since the limit for all of them is {}; --max-memory raises it",
             format_bytes(bytes), format_bytes(prepare_options_.limits.memory_bytes))});
  require(bytes <= free_bytes(), cudaErrorMemoryAllocation);
  const auto spare = spares_.extract(bytes);
  if (spare) spare_bytes_ -= bytes;
  const Address pointer =
      spare ? spare.mapped() : memory.allocate(fmt::format("allocation_{}", ++allocations_named_), bytes);
  allocated_.insert(pointer);
  allocated_bytes_ += bytes;
  const HostCall call{.kind = HostCall::Kind::Allocate, .bytes = bytes};
  timeline.note(call);
  log(call, {pointer, bytes});
  return pointer;
}

// One pointer must serve both sides, so the host's pages are put at the device's address.
Address Gpu::allocate_on_host(std::uint64_t bytes, HostUse use) {
  if (bytes == 0) return 0;
  const bool managed = use == HostUse::Managed;
  require(managed || bytes <= prepare_options_.limits.memory_bytes, cudaErrorMemoryAllocation);
  const Address device = managed ? allocate(bytes) : memory.allocate("pinned", bytes);
  if (os::map_pages_at(device, bytes)) {
    host.add({.host = {device, bytes},
              .device = device,
              .owner = HostBlock::Owner::Pages,
              .managed = managed,
              .reachable = managed});
    return device;
  }
  if (managed)
    throw InputError({},
                     "`cudaMallocManaged` is supported only while a program has made fewer than 500 "
                     "allocations, not counting repeats of a size that it has freed");
  const Address on_heap = address_of(std::aligned_alloc(256, round_up(bytes, 256)));
  require(on_heap != 0, cudaErrorMemoryAllocation);
  host.add({{on_heap, bytes}, device, HostBlock::Owner::Heap});
  return on_heap;
}

Address Gpu::device_address_of(HostBlock& block) {
  if (block.device == 0) block.device = memory.allocate("pinned", block.host.bytes);
  block.reachable = true;
  return block.device;
}

void Gpu::register_host(Stretch stretch) {
  require(stretch.start != 0 && stretch.bytes > 0);
  if (const HostBlock* block = host.find(stretch.start))
    throw ApiError{block->is_registered() ? cudaErrorHostMemoryAlreadyRegistered : cudaErrorInvalidValue};
  host.add({stretch});
}

void Gpu::unregister_host(Address pointer) {
  const HostBlock* block = host.find(pointer);
  require(block != nullptr, cudaErrorHostMemoryNotRegistered);
  require(block->host.start == pointer && block->is_registered());
  release(*block, Waiting::Yes);
}

void Gpu::free_on_host(Address pointer) {
  if (pointer == 0) return;
  const HostBlock* block = host.find(pointer);
  require(block != nullptr && block->host.start == pointer && !block->managed && !block->is_registered());
  release(*block, Waiting::Yes);
}

void Gpu::free_on_device(Address pointer, Waiting waiting) {
  if (pointer == 0) return;
  require(allocated_.contains(pointer));
  const HostBlock* managed = host.find(pointer);
  release(managed != nullptr ? *managed : HostBlock{.device = pointer}, waiting);
}

void Gpu::release(HostBlock block, Waiting waiting) {
  const HostCall call{.kind = HostCall::Kind::Free};
  if (waiting == Waiting::Yes) {
    timeline.wait(call);
    host_has_waited();
  }
  if (block.host.bytes > 0) host.remove(block.host.start);
  if (block.owner == HostBlock::Owner::Pages) os::unmap_pages(block.host.start, block.host.bytes);
  if (block.owner == HostBlock::Owner::Heap) std::free(reinterpret_cast<void*>(block.host.start));
  if (allocated_.erase(block.device) != 0) {
    const std::uint64_t bytes = memory.origin_of(block.device)->bytes;
    allocated_bytes_ -= bytes;
    if (waiting == Waiting::Yes) log(call, {block.device, bytes});
    if (memory.allocations().size() > kFreshAllocations && spare_bytes_ + bytes <= kMostSpareBytes) {
      spares_.emplace(bytes, block.device);
      spare_bytes_ += bytes;
      return;
    }
  }
  if (block.device != 0) memory.free(block.device);
}

}  // namespace warpwalk::runtime
