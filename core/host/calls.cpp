#include "core/host/calls.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "core/base/phrases.h"

namespace warpwalk {
namespace {

template <class Wanted>
double time_covered(std::span<const HostCall> calls, Wanted wanted) {
  std::vector<std::pair<double, double>> spans;
  for (const HostCall& call : calls)
    if (wanted(call)) spans.emplace_back(call.start, call.end);
  std::ranges::sort(spans);
  double covered = 0, reached = 0;
  for (const auto& [start, end] : spans) {
    covered += std::max(0.0, end - std::max(start, reached));
    reached = std::max(reached, end);
  }
  return covered;
}

}  // namespace

std::string_view call_key(HostCall::Kind kind) {
  constexpr std::array<std::string_view, 13> kKeys = {
      "allocate", "free",     "copy_in",     "copy_out",   "copy_on_device",     "set", "launch",
      "record",   "wait_all", "wait_stream", "wait_event", "stream_waits_event", "read"};
  return kKeys[static_cast<unsigned>(kind)];
}

HostTotals totals_of(std::span<const HostCall> calls) {
  HostTotals totals;
  for (const HostCall& call : calls) {
    totals.microseconds = std::max({totals.microseconds, call.returned, call.end});
    if (call.is_copy() && call.end > call.start) totals.copied_bytes += call.bytes;
  }
  totals.copy_microseconds = time_covered(calls, [](const HostCall& call) { return call.is_copy(); });
  totals.kernel_microseconds =
      time_covered(calls, [](const HostCall& call) { return call.kind == HostCall::Kind::Launch; });
  return totals;
}

std::string format_microseconds(double microseconds) { return format_seconds(microseconds * 1e-6); }

std::string host_sentence(std::span<const HostCall> calls, const Preset& preset) {
  const HostTotals totals = totals_of(calls);
  if (totals.microseconds == 0) return "Nothing has been asked of the GPU.";
  const auto part = [&](double microseconds) {
    return fmt::format("{} ({:.0f}%)", format_microseconds(microseconds),
                       100 * microseconds / totals.microseconds);
  };
  const std::string whole = format_microseconds(totals.microseconds),
                    kernels = part(totals.kernel_microseconds);
  if (preset.host.unified_memory)
    return fmt::format(
        "Of {} in all, kernels take {} and nothing is copied: the CPU and the GPU use the same memory.",
        whole, kernels);
  if (totals.copied_bytes == 0)
    return fmt::format("Of {} in all, kernels take {}, and nothing is copied.", whole, kernels);
  const double either = time_covered(
      calls, [](const HostCall& call) { return call.is_copy() || call.kind == HostCall::Kind::Launch; });
  const double overlap = totals.copy_microseconds + totals.kernel_microseconds - either;
  return fmt::format("Of {} in all, copying {} over the link takes {} and kernels take {}{}.", whole,
                     format_bytes(totals.copied_bytes), part(totals.copy_microseconds), kernels,
                     overlap > 1e-3 ? "; they overlap for " + format_microseconds(overlap) : "");
}

}  // namespace warpwalk
