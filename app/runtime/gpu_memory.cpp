// Allocations and copies.
#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>

#include "app/runtime/gpu.h"
#include "core/base/os_native.h"
#include "core/base/phrases.h"

namespace warpwalk::runtime {
namespace {

// A fresh address each time lets a use after free be found, but only the first 500 can be shared with the
// host. So a program that allocates in a loop gets its old ones back, as on a card.
constexpr std::size_t kFreshAllocations = 128;
constexpr std::uint64_t kMostSpareBytes = 1ULL << 30;

std::uint64_t reach_of(std::uint64_t row_bytes, std::uint64_t rows, std::uint64_t pitch) {
  require(rows == 1 || pitch >= row_bytes, cudaErrorInvalidPitchValue);
  std::uint64_t reach = 0;
  require(!__builtin_mul_overflow(rows - 1, pitch, &reach) &&
          !__builtin_add_overflow(reach, row_bytes, &reach));
  return reach;
}

bool lies_within(const DeviceMemory& memory, Stretch stretch) {
  const Allocation* allocation = allocation_at(memory, stretch.start);
  return allocation != nullptr && stretch.bytes <= allocation->pointer + allocation->bytes - stretch.start;
}

std::span<std::byte> host_bytes(Address at, std::uint64_t bytes) {
  return {reinterpret_cast<std::byte*>(at), bytes};
}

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
      spare ? spare.mapped() : memory.allocate(fmt::format("allocation_{}", allocated_.size() + 1), bytes);
  allocated_.insert(pointer);
  allocated_bytes_ += bytes;
  const HostCall call{.kind = HostCall::Kind::Allocate, .bytes = bytes};
  timeline.note(call);
  log(call, {pointer, bytes});
  return pointer;
}

// One pointer must serve both sides, so the host's pages are put at the device's address.
Address Gpu::allocate_on_host(std::uint64_t bytes, bool managed) {
  if (bytes == 0) return 0;
  require(managed || bytes <= prepare_options_.limits.memory_bytes, cudaErrorMemoryAllocation);
  const Address device = managed ? allocate(bytes) : memory.allocate("pinned", bytes);
  if (os::map_pages_at(device, bytes)) {
    host.add({{device, bytes}, device, HostBlock::Owner::Pages, managed, managed});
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

void Gpu::free(Address pointer, bool on_host, bool waits) {
  if (pointer == 0) return;
  const HostBlock* found = host.find(pointer);
  require(on_host ? found != nullptr && found->host.start == pointer && !found->managed
                  : allocated_.contains(pointer));
  const HostCall call{.kind = HostCall::Kind::Free};
  if (waits) {
    timeline.wait(call);
    host_has_waited();
  }
  const HostBlock block = found != nullptr ? *found : HostBlock{{}, pointer};
  if (found != nullptr) host.remove(pointer);
  if (block.owner == HostBlock::Owner::Pages) os::unmap_pages(pointer, block.host.bytes);
  if (block.owner == HostBlock::Owner::Heap) std::free(reinterpret_cast<void*>(pointer));
  if (allocated_.erase(pointer) != 0) {
    const std::uint64_t bytes = memory.origin_of(pointer)->bytes;
    allocated_bytes_ -= bytes;
    if (waits) log(call, {pointer, bytes});
    if (memory.allocations().size() > kFreshAllocations && spare_bytes_ + bytes <= kMostSpareBytes) {
      spares_.emplace(bytes, pointer);
      spare_bytes_ += bytes;
      return;
    }
  }
  if (block.device != 0) memory.free(block.device);
}

bool Gpu::is_on_device(Address at) {
  return host.find(at) == nullptr && allocation_at(memory, at) != nullptr;
}

void Gpu::copy(const CopyRequest& request) {
  require(request.kind <= cudaMemcpyDefault, cudaErrorInvalidMemcpyDirection);
  HostCall call{.stream = stream_number(request.stream.value_or(nullptr)),
                .bytes = request.row_bytes * request.rows};
  if (call.bytes == 0) return;
  struct Side {
    Stretch stretch;
    bool in_device_memory, counts_as_device, pinned;
  };
  const auto side_of = [&](Address at, std::uint64_t pitch, bool said_device) {
    const HostBlock* block = host.find(at);
    const Side side{{at, reach_of(request.row_bytes, request.rows, pitch)},
                    is_on_device(at),
                    block != nullptr ? block->managed : is_on_device(at),
                    block != nullptr};
    const char* wrong =
        at == 0 ? "a pointer is null"
        : side.in_device_memory && !lies_within(memory, side.stretch)
            ? "it runs past the end of an allocation"
        : request.kind != cudaMemcpyDefault && block == nullptr && said_device != side.in_device_memory
            ? "a pointer is not on the side that the direction says"
            : nullptr;
    if (wrong != nullptr)
      voice_.warn({{},
                   fmt::format("a copy of {} fails with `cudaErrorInvalidValue`: {}",
                               format_bytes(call.bytes), wrong)});
    require(wrong == nullptr);
    return side;
  };
  const bool both = request.kind == cudaMemcpyDeviceToDevice;
  const Side to = side_of(request.to, request.to_pitch, both || request.kind == cudaMemcpyHostToDevice);
  const Side from = side_of(request.from, request.from_pitch, both || request.kind == cudaMemcpyDeviceToHost);

  std::vector<std::byte> staged(to.in_device_memory && from.in_device_memory ? request.row_bytes : 0);
  for (std::uint64_t row = 0; row < request.rows; ++row) {
    const Address target = request.to + row * request.to_pitch,
                  origin = request.from + row * request.from_pitch;
    const std::span<std::byte> carried =
        !staged.empty() ? staged : host_bytes(from.in_device_memory ? target : origin, request.row_bytes);
    if (from.in_device_memory) std::ignore = memory.read(origin, carried);
    if (to.in_device_memory) std::ignore = memory.write(target, carried);
    if (!to.in_device_memory && !from.in_device_memory)
      std::memmove(host_bytes(target, 0).data(), carried.data(), carried.size());
  }

  if (!to.counts_as_device && !from.counts_as_device) return;
  call.kind = !from.counts_as_device ? HostCall::Kind::CopyIn
              : to.counts_as_device  ? HostCall::Kind::CopyOnDevice
                                     : HostCall::Kind::CopyOut;
  call.pinned = call.is_copy() && (to.counts_as_device ? from : to).pinned;
  call.blocks = !request.stream && (call.is_copy() || !to.in_device_memory);
  const HostTimeline::Ticket ticket = timeline.copy(call);
  if (const Side& on_device = to.counts_as_device ? to : from; on_device.in_device_memory)
    log(call, on_device.stretch);
  if (run_options_.check && !to.in_device_memory) host.await({to.stretch, ticket, "an asynchronous copy"});
  if (timeline.has_waited_for(ticket)) host_has_waited();
}

void Gpu::set(Address to, int value, std::uint64_t row_bytes, cudaStream_t stream, std::uint64_t rows,
              std::uint64_t pitch) {
  const HostCall call{
      .kind = HostCall::Kind::Set, .stream = stream_number(stream), .bytes = row_bytes * rows};
  if (call.bytes == 0) return;
  const Stretch stretch{to, reach_of(row_bytes, rows, pitch)};
  const HostBlock* block = host.find(to);
  require(block != nullptr ? stretch.bytes <= block->host.start + block->host.bytes - to
                           : lies_within(memory, stretch));
  const std::vector<std::byte> page(std::min(row_bytes, DeviceMemory::kPageBytes),
                                    static_cast<std::byte>(value));
  for (std::uint64_t row = 0; row < rows; ++row)
    for (std::uint64_t done = 0; done < row_bytes; done += page.size()) {
      const auto part = std::span(page).first(std::min(page.size(), row_bytes - done));
      if (block != nullptr)
        std::ranges::copy(part, host_bytes(to + row * pitch + done, part.size()).begin());
      else
        std::ignore = memory.write(to + row * pitch + done, part);
    }
  timeline.copy(call);
  if (block == nullptr) log(call, stretch);
}

}  // namespace warpwalk::runtime
