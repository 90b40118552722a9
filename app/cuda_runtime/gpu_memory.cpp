// Allocations, on the device and on the host.
#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

#include "app/cuda_runtime/gpu.h"
#include "core/base/os_native.h"
#include "core/base/phrases.h"

namespace warpwalk::runtime {
namespace {

// A fresh address each time lets a use after free be found, but only the first 500 can be shared with the
// host. So a program that allocates in a loop gets its old ones back, as on a card.
constexpr std::size_t kFreshAllocations = 128;

ApiError wrong_free(const std::string& given, bool is_freed, const char* allocators) {
  if (is_freed)
    return {cudaErrorInvalidValue, "this is a double free, of " + given, "Free each allocation once."};
  return {cudaErrorInvalidValue,
          fmt::format("it takes a pointer that {} gave, but is given {}", allocators, given)};
}

}  // namespace

std::uint64_t Gpu::free_bytes() const {
  return std::min(preset->dram.bytes, prepare_options_.limits.memory_bytes) - allocated_bytes_;
}

Address Gpu::allocate(std::uint64_t bytes) {
  if (bytes == 0) return 0;
  if (bytes > free_bytes()) {
    const bool is_our_limit = bytes <= preset->dram.bytes - allocated_bytes_;
    throw ApiError{
        cudaErrorMemoryAllocation,
        fmt::format("it asks for {}, and {} of {} are free", format_bytes(bytes), format_bytes(free_bytes()),
                    is_our_limit ? "Warpwalk's limit, which --max-memory raises," : "the GPU's memory"),
        static_cast<std::int64_t>(bytes) < 0
            ? "That size was negative, or overflowed an `int`. Compute it in `size_t`."
            : ""};
  }
  const auto spare = spares_.extract(bytes);
  const std::string name = fmt::format("allocation_{}", ++allocations_named_);
  const Address pointer = spare ? spare.mapped() : memory.allocate(name, bytes);
  if (spare) memory.rename(pointer, name, nullptr);
  allocate_again(pointer);
  return pointer;
}

void Gpu::allocate_again(Address pointer) {
  const std::uint64_t bytes = memory.origin_of(pointer)->bytes;
  if (allocated_at_.contains(pointer)) return;
  if (memory.origin_of(pointer)->freed) memory.reuse(pointer);
  allocated_at_[pointer] = site_;
  freed_.erase(pointer);
  if (checks_) checks_->on_allocate({pointer, bytes});
  allocated_bytes_ += bytes;
  const HostCall call{.kind = HostCall::Kind::Allocate, .bytes = bytes};
  timeline.note(call);
  log(call, {pointer, bytes});
}

void Gpu::count_as_set(Stretch stretch) {
  if (checks_) checks_->count_as_set(stretch);
}

// One pointer must serve both sides, so the host's pages are put at the device's address.
Address Gpu::allocate_on_host(std::uint64_t bytes, HostUse use) {
  if (bytes == 0) return 0;
  const bool managed = use == HostUse::Managed;
  require(managed || bytes <= prepare_options_.limits.memory_bytes,
          "it asks for more than the limit that --max-memory raises", cudaErrorMemoryAllocation);
  const Address device = managed ? allocate(bytes) : memory.allocate("pinned", bytes);
  // The host's writes are not followed, and cards hand out managed memory as zeros.
  if (managed) count_as_set({device, bytes});
  if (managed && recorder) recorder->add_host_write({device, bytes}, memory);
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
  require(on_heap != 0, "this computer has too little memory for it", cudaErrorMemoryAllocation);
  freed_.erase(on_heap);
  host.add({{on_heap, bytes}, device, HostBlock::Owner::Heap});
  return on_heap;
}

Address Gpu::device_address_of(HostBlock& block) {
  if (block.device == 0) block.device = memory.allocate("pinned", block.host.bytes);
  block.reachable = true;
  return block.device;
}

void Gpu::register_host(Stretch stretch) {
  require(stretch.start != 0 && stretch.bytes > 0, "the pointer is null, or the size is 0");
  if (const HostBlock* block = host.find(stretch.start))
    throw ApiError{block->is_registered() ? cudaErrorHostMemoryAlreadyRegistered : cudaErrorInvalidValue,
                   "it is given " + what_is(stretch.start) + ", which is pinned already"};
  host.add({stretch});
}

void Gpu::unregister_host(Address pointer, Waiting waiting) {
  const HostBlock* block = host.find(pointer);
  if (block == nullptr || block->host.start != pointer || !block->is_registered())
    throw ApiError{block == nullptr ? cudaErrorHostMemoryNotRegistered : cudaErrorInvalidValue,
                   "it takes what was given to `cudaHostRegister`, but is given " + what_is(pointer)};
  release(*block, waiting);
}

void Gpu::free_on_host(Address pointer) {
  if (pointer == 0) return;
  const HostBlock* block = host.find(pointer);
  if (block == nullptr || block->host.start != pointer || block->managed || block->is_registered())
    throw wrong_free(what_is(pointer), freed_.contains(pointer), "`cudaMallocHost` or `cudaHostAlloc`");
  release(*block, Waiting::Yes);
}

void Gpu::free_on_device(Address pointer, std::optional<cudaStream_t> stream) {
  const std::uint32_t number = stream_number(stream.value_or(nullptr));
  if (pointer == 0) return;
  if (!allocated_at_.contains(pointer))
    throw wrong_free(what_is(pointer), freed_.contains(pointer), "`cudaMalloc` or `cudaMallocManaged`");
  if (stream && live_checks() != nullptr) {
    HostWork work{"a free", site_, timeline.mark(number)};
    work.touches.written.add(pointer, memory.origin_of(pointer)->bytes);
    checks_->on_work(std::move(work));
  }
  const HostBlock* managed = host.find(pointer);
  release(managed != nullptr ? *managed : HostBlock{.device = pointer}, stream ? Waiting::No : Waiting::Yes);
}

void Gpu::release(HostBlock block, Waiting waiting) {
  const HostCall call{.kind = HostCall::Kind::Free};
  if (waiting == Waiting::Yes) {
    timeline.wait(call);
    host_has_waited();
  }
  if (checks_) checks_->on_free(block);
  if (block.host.bytes == 0 || !block.is_registered())
    freed_[block.host.bytes > 0 ? block.host.start : block.device] = {site_};
  if (block.host.bytes > 0) host.remove(block.host.start);
  if (block.owner == HostBlock::Owner::Pages) os::unmap_pages(block.host.start, block.host.bytes);
  if (block.owner == HostBlock::Owner::Heap) std::free(reinterpret_cast<void*>(block.host.start));
  if (allocated_at_.erase(block.device) != 0) {
    const std::uint64_t bytes = memory.origin_of(block.device)->bytes;
    allocated_bytes_ -= bytes;
    if (waiting == Waiting::Yes) log(call, {block.device, bytes});
    if (memory.allocations().size() > kFreshAllocations && !graphs.allocations.contains(block.device))
      spares_.emplace(bytes, block.device);
  }
  if (block.device != 0) memory.free(block.device);
}

}  // namespace warpwalk::runtime
