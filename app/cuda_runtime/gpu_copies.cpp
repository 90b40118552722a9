// Copies and fills, between any two kinds of memory.
#include <fmt/core.h>

#include <algorithm>
#include <cstring>

#include "app/cuda_runtime/gpu.h"
#include "core/base/phrases.h"

namespace warpwalk::runtime {
namespace {

Stretch stretch_of_rows(Address start, std::uint64_t row_bytes, std::uint64_t rows, std::uint64_t pitch) {
  std::uint64_t reach = 0;
  require(
      !__builtin_mul_overflow(rows - 1, pitch, &reach) && !__builtin_add_overflow(reach, row_bytes, &reach),
      "its rows reach past the end of all memory");
  return {start, reach};
}

// What one end of a copy or a fill lies in.
struct Side {
  enum class Memory : std::uint8_t { Pageable, Pinned, Managed, Device };
  Stretch stretch;
  Memory memory = Memory::Pageable;
  std::optional<Stretch> allocation;  // Pageable memory's is unknown.

  [[nodiscard]] bool in_device_memory() const { return memory == Memory::Device; }
  [[nodiscard]] bool counts_as_device() const {
    return memory == Memory::Device || memory == Memory::Managed;
  }
};

Side side_of(Gpu& gpu, Stretch stretch) {
  if (const HostBlock* block = gpu.host.find(stretch.start))
    return {stretch, block->managed ? Side::Memory::Managed : Side::Memory::Pinned, block->host};
  if (const Allocation* allocation = allocation_at(gpu.memory, stretch.start))
    return {stretch, Side::Memory::Device, Stretch{allocation->pointer, allocation->bytes}};
  return {stretch};
}

// `role` is "destination" or "source".
void require_room(Gpu& gpu, const Side& side, const char* role) {
  const auto [start, bytes] = side.stretch;
  if (!side.allocation && !os::is_mapped(start))
    throw ApiError{cudaErrorInvalidValue, fmt::format("its {} is {}", role, gpu.what_is(start))};
  if (!side.allocation && (start + bytes < start || !os::is_mapped(start + bytes - 1)))
    throw ApiError{cudaErrorInvalidValue, fmt::format("{} run past the end of its {}, which is {}",
                                                      counted(bytes, "byte"), role, gpu.what_is(start))};
  if (!side.allocation || side.allocation->covers(side.stretch)) return;
  const std::uint64_t room = side.allocation->end() - start;
  const bool is_count = room == side.allocation->bytes && room > 0 && bytes % room == 0 && bytes / room <= 64;
  throw ApiError{cudaErrorInvalidValue,
                 fmt::format("{} run past the end of its {}, which has room for {}", counted(bytes, "byte"),
                             role, with_commas(room)),
                 is_count ? fmt::format("That is exactly {} times too many, so one of the two sizes lacks "
                                        "`sizeof`, or has it twice. {}",
                                        bytes / room, kSizeIsInBytes)
                          : ""};
}

// `device_kind` is the one-way direction that puts this side on the device.
bool suits(const Side& side, cudaMemcpyKind kind, cudaMemcpyKind device_kind) {
  const bool suits_both = side.memory == Side::Memory::Pinned || side.memory == Side::Memory::Managed;
  const bool said_device = kind == device_kind || kind == cudaMemcpyDeviceToDevice;
  return kind == cudaMemcpyDefault || suits_both || said_device == side.in_device_memory();
}

void require_direction(Gpu& gpu, const Side& to, const Side& from, cudaMemcpyKind kind) {
  const bool to_suits = suits(to, kind, cudaMemcpyHostToDevice),
             from_suits = suits(from, kind, cudaMemcpyDeviceToHost);
  if (to_suits && from_suits) return;
  const Side& wrong = to_suits ? from : to;
  throw ApiError{
      cudaErrorInvalidValue,
      fmt::format("by its direction, its {} must be {} memory, but it is {}",
                  to_suits ? "source" : "destination", wrong.in_device_memory() ? "host" : "device",
                  gpu.what_is(wrong.stretch.start)),
      to_suits == from_suits
          ? "The destination comes first, and then the source. Swap them, or turn the direction round."
          : ""};
}

std::vector<Stretch> rows_of(Address start, std::uint64_t row_bytes, std::uint64_t rows,
                             std::uint64_t pitch) {
  std::vector<Stretch> all;
  for (std::uint64_t row = 0; row < rows; ++row) all.push_back({start + row * pitch, row_bytes});
  return all;
}

// The rules are those of "API synchronization behavior" in CUDA's manual.
HostCall call_for_copy(const CopyRequest& request, std::uint32_t stream, const Side& to, const Side& from) {
  using enum Side::Memory;
  HostCall call{.kind = to.counts_as_device() ? HostCall::Kind::CopyIn : HostCall::Kind::CopyOut,
                .stream = stream,
                .bytes = request.row_bytes * request.rows};
  if (to.counts_as_device() && from.counts_as_device()) call.kind = HostCall::Kind::CopyOnDevice;
  call.pinned = to.memory == Pinned || from.memory == Pinned;
  call.blocks = !request.stream && (to.memory != Device || from.memory != Device);
  call.staged = from.memory == Pageable && (to.memory == Device || request.stream);
  return call;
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
      put_bytes(memory, to, target, host_bytes({origin, request.row_bytes}));
    } else if (!to.in_device_memory()) {
      std::ignore = memory.read(origin, host_bytes({target, request.row_bytes}));
    } else {
      std::ignore = memory.read(origin, staged);
      put_bytes(memory, to, target, staged);
    }
  }
}

}  // namespace

void Gpu::copy(const CopyRequest& request) {
  require(request.kind <= cudaMemcpyDefault, "its direction is none of `cudaMemcpyKind`",
          cudaErrorInvalidMemcpyDirection);
  const std::uint32_t stream = stream_number(request.stream.value_or(nullptr));
  if (request.row_bytes == 0 || request.rows == 0) return;
  require(request.rows == 1 || std::min(request.to_pitch, request.from_pitch) >= request.row_bytes,
          "a pitch is less than the width, and both are in bytes", cudaErrorInvalidPitchValue);
  const Side to =
      side_of(*this, stretch_of_rows(request.to, request.row_bytes, request.rows, request.to_pitch));
  const Side from =
      side_of(*this, stretch_of_rows(request.from, request.row_bytes, request.rows, request.from_pitch));
  require_direction(*this, to, from, request.kind);
  for (const Side* side : {&to, &from})
    if (!side->allocation) check_host_side(side->stretch);
  require_room(*this, to, "destination");
  require_room(*this, from, "source");
  copy_rows(memory, request, to, from);

  const HostCall call = call_for_copy(request, stream, to, from),
                 wait_for_stream{HostCall::Kind::WaitStream, "", stream};
  const bool is_within_host = !to.counts_as_device() && !from.counts_as_device();
  const HostTimeline::Ticket ticket = is_within_host ? timeline.mark(stream) : timeline.copy(call);
  if (is_within_host) timeline.wait(wait_for_stream);
  const bool has_waited = timeline.has_waited_for(ticket) || call.blocks;
  const Side& on_device = to.counts_as_device() ? to : from;
  if (on_device.in_device_memory()) log(call, on_device.stretch);
  if (has_waited && (request.stream || !on_device.in_device_memory())) log(wait_for_stream);
  if (HostChecks* checks = live_checks())
    checks->on_copy({is_within_host || !call.is_copy() ? "a copy"
                     : to.counts_as_device()           ? "a copy to the GPU"
                                                       : "a copy to the host",
                     site_, ticket},
                    rows_of(request.from, request.row_bytes, request.rows, request.from_pitch),
                    rows_of(request.to, request.row_bytes, request.rows, request.to_pitch));
  if (has_waited) host_has_waited();
}

void Gpu::set(Address to, int value, std::uint64_t row_bytes, std::optional<cudaStream_t> stream,
              std::uint64_t rows, std::uint64_t pitch, unsigned value_bytes) {
  HostCall call{.kind = HostCall::Kind::Set,
                .stream = stream_number(stream.value_or(nullptr)),
                .bytes = row_bytes * rows};
  if (call.bytes == 0) return;
  require(rows == 1 || pitch >= row_bytes, "the pitch is less than the width, and both are in bytes");
  const Side side = side_of(*this, stretch_of_rows(to, row_bytes, rows, pitch));
  if (!side.allocation)
    throw ApiError{cudaErrorInvalidValue,
                   "it takes device, managed or pinned memory, but is given " + what_is(to)};
  require_room(*this, side, "destination");
  std::vector<std::byte> page(std::min(row_bytes, DeviceMemory::kPageBytes));
  for (std::size_t at = 0; at < page.size(); ++at)
    page[at] = static_cast<std::byte>(value >> at % value_bytes * 8);
  for (std::uint64_t row = 0; row < rows; ++row)
    for (std::uint64_t done = 0; done < row_bytes; done += page.size())
      put_bytes(memory, side, to + row * pitch + done,
                std::span(page).first(std::min(page.size(), row_bytes - done)));
  call.blocks = !stream && !side.in_device_memory();
  HostWork work{"a fill", site_, timeline.copy(call)};
  if (side.in_device_memory()) log(call, side.stretch);
  if (call.blocks) log({HostCall::Kind::WaitStream, "", call.stream});
  if (HostChecks* checks = live_checks()) {
    for (const Stretch& row : rows_of(to, row_bytes, rows, pitch))
      work.touches.written.add(row.start, row.bytes);
    checks->on_work(std::move(work));
  }
  if (call.blocks) host_has_waited();
}

}  // namespace warpwalk::runtime
