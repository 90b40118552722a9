// The host's calls to the GPU, and where their time went.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/preset/preset.h"

namespace warpwalk {

// Times are microseconds from the first call.
struct HostCall {
  // clang-format off
  enum class Kind : std::uint8_t {
    Allocate, Free, CopyIn, CopyOut, CopyOnDevice, Set, Launch, Record, WaitAll, WaitStream, WaitEvent, StreamWaitsEvent, Read,
  };
  // clang-format on
  Kind kind = Kind::Launch;
  std::string name;  // Of the buffer, kernel or event.
  std::uint32_t stream = 0;
  std::uint64_t bytes = 0;
  bool pinned = false;
  bool blocks = false;              // The host waits for the work.
  std::uint32_t launch = 0;         // Which launch this is, from 0.
  double called = 0, returned = 0;  // On the host.
  double start = 0, end = 0;        // On the link or the GPU; equal where there is no such work.
  int line = 0;
  std::vector<std::string> changed;  // The buffers that a launch changed.

  // A copy from pageable memory that returns once the driver holds the bytes, before they have arrived.
  bool staged = false;
  std::string label;  // The NVTX ranges that were open at the call, outermost first: "solve / copy".

  [[nodiscard]] bool is_copy() const { return kind == Kind::CopyIn || kind == Kind::CopyOut; }
};

std::string_view call_key(HostCall::Kind kind);  // In reports: "copy_in".

// The time during which each was busy; they may overlap.
struct HostTotals {
  double microseconds = 0, copy_microseconds = 0, kernel_microseconds = 0;
  std::uint64_t copied_bytes = 0;
};

HostTotals totals_of(std::span<const HostCall> calls);

// Where the time went, in one sentence.
std::string host_sentence(std::span<const HostCall> calls, const Preset& preset);
std::string format_microseconds(double microseconds);  // "4.2 µs", "1.31 ms"

}  // namespace warpwalk
