// Copies and fills, between any two kinds of memory.
#include <fmt/core.h>

#include <algorithm>
#include <cstring>

#include "app/runtime/gpu.h"
#include "core/base/phrases.h"

namespace warpwalk::runtime {
namespace {

Stretch stretch_of_rows(Address start, std::uint64_t row_bytes, std::uint64_t rows, std::uint64_t pitch) {
  std::uint64_t reach = 0;
  require(!__builtin_mul_overflow(rows - 1, pitch, &reach) &&
          !__builtin_add_overflow(reach, row_bytes, &reach));
  return {start, reach};
}

// What one end of a copy or a fill lies in.
struct Side {
  enum class Memory : std::uint8_t { Pageable, Pinned, Managed, Device };
  Stretch stretch;
  Memory memory = Memory::Pageable;
  bool fits = true;  // Pageable memory's size is unknown.

  [[nodiscard]] bool in_device_memory() const { return memory == Memory::Device; }
  [[nodiscard]] bool counts_as_device() const {
    return memory == Memory::Device || memory == Memory::Managed;
  }
};

Side side_of(Gpu& gpu, Stretch stretch) {
  if (const HostBlock* block = gpu.host.find(stretch.start))
    return {stretch, block->managed ? Side::Memory::Managed : Side::Memory::Pinned,
            block->host.covers(stretch)};
  if (const Allocation* allocation = allocation_at(gpu.memory, stretch.start))
    return {stretch, Side::Memory::Device, Stretch{allocation->pointer, allocation->bytes}.covers(stretch)};
  return {stretch};
}

// Null where nothing is wrong. `device_kind` is the one-way direction that puts this side on the device.
const char* fault_of(const Side& side, cudaMemcpyKind kind, cudaMemcpyKind device_kind) {
  if (side.stretch.start == 0) return "a pointer is null";
  if (!side.fits) return "it runs past the end of an allocation";
  const bool suits_both = side.memory == Side::Memory::Pinned || side.memory == Side::Memory::Managed;
  const bool said_device = kind == device_kind || kind == cudaMemcpyDeviceToDevice;
  if (kind != cudaMemcpyDefault && !suits_both && said_device != side.in_device_memory())
    return "a pointer is not on the side that the direction says";
  return nullptr;
}

std::span<std::byte> host_bytes(Address at, std::uint64_t bytes) {
  return {reinterpret_cast<std::byte*>(at), bytes};
}

void put_bytes(DeviceMemory& memory, const Side& side, Address at, std::span<const std::byte> bytes) {
  if (side.in_device_memory())
    std::ignore = memory.write(at, bytes);
  else
    std::memmove(reinterpret_cast<void*>(at), bytes.data(), bytes.size());
}

void copy_rows(DeviceMemory& memory, const CopyRequest& request, const Side& to, const Side& from) {
  std::vector<std::byte> staged(to.in_device_memory() && from.in_device_memory() ? request.row_bytes : 0);
  for (std::uint64_t row = 0; row < request.rows; ++row) {
    const Address target = request.to + row * request.to_pitch;
    const Address origin = request.from + row * request.from_pitch;
    if (!from.in_device_memory()) {
      put_bytes(memory, to, target, host_bytes(origin, request.row_bytes));
    } else if (!to.in_device_memory()) {
      std::ignore = memory.read(origin, host_bytes(target, request.row_bytes));
    } else {
      std::ignore = memory.read(origin, staged);
      put_bytes(memory, to, target, staged);
    }
  }
}

}  // namespace

void Gpu::copy(const CopyRequest& request) {
  require(request.kind <= cudaMemcpyDefault, cudaErrorInvalidMemcpyDirection);
  HostCall call{.stream = stream_number(request.stream.value_or(nullptr)),
                .bytes = request.row_bytes * request.rows};
  if (call.bytes == 0) return;
  require(request.rows == 1 || std::min(request.to_pitch, request.from_pitch) >= request.row_bytes,
          cudaErrorInvalidPitchValue);
  const Side to =
      side_of(*this, stretch_of_rows(request.to, request.row_bytes, request.rows, request.to_pitch));
  const Side from =
      side_of(*this, stretch_of_rows(request.from, request.row_bytes, request.rows, request.from_pitch));
  for (const char* fault : {fault_of(to, request.kind, cudaMemcpyHostToDevice),
                            fault_of(from, request.kind, cudaMemcpyDeviceToHost)}) {
    if (fault == nullptr) continue;
    voice_.warn({{},
                 fmt::format("a copy of {} fails with `cudaErrorInvalidValue`: {}", format_bytes(call.bytes),
                             fault)});
    throw ApiError{cudaErrorInvalidValue};
  }
  copy_rows(memory, request, to, from);

  if (!to.counts_as_device() && !from.counts_as_device()) return;
  const Side& on_device = to.counts_as_device() ? to : from;
  const Side& other = to.counts_as_device() ? from : to;
  call.kind = to.counts_as_device() ? HostCall::Kind::CopyIn : HostCall::Kind::CopyOut;
  if (other.counts_as_device()) call.kind = HostCall::Kind::CopyOnDevice;
  call.pinned = other.memory == Side::Memory::Pinned;
  call.blocks = !request.stream && (call.is_copy() || !to.in_device_memory());
  const HostTimeline::Ticket ticket = timeline.copy(call);
  if (on_device.in_device_memory()) log(call, on_device.stretch);
  if (run_options_.check && !to.in_device_memory()) host.await({to.stretch, ticket, "an asynchronous copy"});
  if (timeline.has_waited_for(ticket)) host_has_waited();
}

void Gpu::set(Address to, int value, std::uint64_t row_bytes, cudaStream_t stream, std::uint64_t rows,
              std::uint64_t pitch) {
  const HostCall call{
      .kind = HostCall::Kind::Set, .stream = stream_number(stream), .bytes = row_bytes * rows};
  if (call.bytes == 0) return;
  require(rows == 1 || pitch >= row_bytes);
  const Side side = side_of(*this, stretch_of_rows(to, row_bytes, rows, pitch));
  require(side.memory != Side::Memory::Pageable && side.fits);
  const std::vector<std::byte> page(std::min(row_bytes, DeviceMemory::kPageBytes),
                                    static_cast<std::byte>(value));
  for (std::uint64_t row = 0; row < rows; ++row)
    for (std::uint64_t done = 0; done < row_bytes; done += page.size())
      put_bytes(memory, side, to + row * pitch + done,
                std::span(page).first(std::min(page.size(), row_bytes - done)));
  timeline.copy(call);
  if (side.in_device_memory()) log(call, side.stretch);
}

}  // namespace warpwalk::runtime
