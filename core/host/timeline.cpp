#include "core/host/timeline.h"

#include <algorithm>

namespace warpwalk {
namespace {

using CallKind = HostCall::Kind;

// Estimates. The host is busy for part of the time between a call and the start of its work.
constexpr double kHostShareOfLaunch = 0.5;
constexpr double kPollMicroseconds = 1;

double copy_microseconds(const HostLink& link, const HostCall& copy) {
  const double kilobytes = static_cast<double>(copy.bytes) / 1e3;
  const bool is_cached = copy.kind != CallKind::CopyIn || copy.bytes <= link.cpu_cache_bytes;
  const double staging = is_cached ? link.staging_gigabytes_per_second : link.uncached_gigabytes_per_second;
  return link.latency_microseconds + kilobytes / (link.gigabytes_per_second * link.efficiency) +
         (copy.pinned ? 0 : kilobytes / staging);
}

}  // namespace

void HostTimeline::Progress::follow(const Progress& other) {
  time = std::max(time, other.time);
  for (const auto& [stream, count] : other.done) done[stream] = std::max(done[stream], count);
}

bool HostTimeline::Progress::covers(Ticket ticket) const {
  const auto count = done.find(ticket.stream);
  return ticket.number <= (count == done.end() ? 0 : count->second);
}

HostTimeline::HostTimeline(const Preset& preset)
    : link_(preset.host),
      cycles_per_microsecond_(preset.clock_mhz),
      dram_bytes_per_microsecond_(1e3 * preset.dram.gigabytes_per_second) {}

HostTimeline::Progress& HostTimeline::enqueue(std::uint32_t stream) {
  Stream& own = streams_[stream];
  own.tail.follow(host_);
  for (const auto& [number, other] : streams_)
    if (number != stream && (stream == 0 || number == 0) && !own.detached && !other.detached)
      own.tail.follow(other.tail);
  return own.tail;
}

// Waiting for stream 0 waits for the streams that it waits for. Waiting for another covers only what has been
// put into it, not later work in stream 0.
HostTimeline::Progress HostTimeline::all_done_in(std::uint32_t stream) const {
  Progress reached;
  for (const auto& [number, other] : streams_)
    if (number == stream || (stream == 0 && !other.detached)) reached.follow(other.tail);
  return reached;
}

HostTimeline::Ticket HostTimeline::complete(HostCall call, Progress& tail) {
  const Ticket ticket{call.stream, ++tail.done[call.stream]};
  tail.time = call.end;
  call.called = host_.time;
  if (call.staged)
    host_.time = call.end;
  else if (call.blocks)
    host_.follow(tail);
  else if (call.end > call.start || call.kind == CallKind::Launch)
    host_.time += kHostShareOfLaunch * link_.launch_microseconds;
  call.returned = host_.time;
  calls_.push_back(std::move(call));
  return ticket;
}

double HostTimeline::room_on_gpu(double earliest, double duration, double share) {
  // The GPU takes its work in the order of the calls, so only the latest pieces can still be in the way.
  if (!busy_.empty()) earliest = std::max(earliest, busy_.back().start);
  for (;;) {
    std::erase_if(busy_, [&](const Busy& other) { return other.end <= earliest; });
    double taken = share;
    for (const Busy& other : busy_) taken += other.share;
    if (busy_.empty() || (taken <= 1 + 1e-9 && busy_.size() < link_.concurrent_kernels)) break;
    earliest = std::ranges::min(busy_, {}, &Busy::end).end;
  }
  busy_.push_back({earliest, earliest + duration, share});
  return earliest;
}

HostTimeline::Ticket HostTimeline::copy(HostCall call) {
  Progress& tail = enqueue(call.stream);
  const auto bytes = static_cast<double>(call.bytes);
  call.start = call.end = tail.time;
  if (!call.is_copy()) {
    const double duration = bytes * (call.kind == CallKind::Set ? 1 : 2) / dram_bytes_per_microsecond_;
    call.start = room_on_gpu(std::max(tail.time, host_.time + link_.launch_microseconds), duration, 1);
    call.end = call.start + duration;
  } else if (!link_.unified_memory) {
    double duration = copy_microseconds(link_, call);
    const bool goes_out = link_.copy_engines > 1 && call.kind == CallKind::CopyOut;
    double& engine = engine_free_[goes_out];
    call.start = std::max(tail.time, engine);
    // The other way's copies are already booked, so this one bears the whole loss from meeting them.
    duration +=
        std::clamp(engine_free_[!goes_out] - call.start, 0.0, duration) * (1 / link_.duplex_share - 1);
    if (link_.copy_engines == 0) call.start = room_on_gpu(call.start, duration, 1);
    engine = call.end = call.start + duration;
  }
  if (call.staged && call.blocks) host_.follow(tail);  // It waits for the work before it.
  // The driver must move pageable memory itself, so the host waits even for an "asynchronous" copy.
  if (call.is_copy() && !call.pinned) call.blocks = true;
  return complete(std::move(call), tail);
}

HostTimeline::Ticket HostTimeline::launch(HostCall call, std::uint64_t cycles, double share) {
  Progress& tail = enqueue(call.stream);
  const double duration = static_cast<double>(cycles) / cycles_per_microsecond_;
  call.launch = launches_++;
  call.start = room_on_gpu(std::max(tail.time, host_.time + link_.launch_microseconds), duration, share);
  call.end = call.start + duration;
  return complete(std::move(call), tail);
}

HostTimeline::Ticket HostTimeline::mark(std::uint32_t stream) {
  return {stream, ++enqueue(stream).done[stream]};
}

void HostTimeline::record(HostCall call) {
  const Progress& reached = events_[call.name] = enqueue(call.stream);
  call.called = call.returned = host_.time;
  call.start = call.end = reached.time;
  calls_.push_back(std::move(call));
}

void HostTimeline::wait(HostCall call) {
  call.called = host_.time;
  call.blocks = call.kind != CallKind::StreamWaitsEvent;
  const auto event = events_.find(call.name);
  if (call.kind == CallKind::WaitStream) {
    host_.follow(all_done_in(call.stream));
  } else if (call.kind == CallKind::WaitEvent || call.kind == CallKind::StreamWaitsEvent) {
    if (event != events_.end()) (call.blocks ? host_ : enqueue(call.stream)).follow(event->second);
  } else {
    for (const auto& [number, stream] : streams_) host_.follow(stream.tail);
  }
  call.returned = call.start = call.end = host_.time;
  calls_.push_back(std::move(call));
}

void HostTimeline::note(HostCall call) {
  call.called = call.returned = call.start = call.end = host_.time;
  calls_.push_back(std::move(call));
}

bool HostTimeline::poll(double time) {
  if (time <= host_.time) return true;
  host_.time += kPollMicroseconds;
  return false;
}

bool HostTimeline::has_waited_for(const std::string& event) const {
  return std::ranges::all_of(events_.at(event).done,
                             [&](const auto& done) { return host_.covers({done.first, done.second}); });
}

std::optional<double> HostTimeline::time_of(const std::string& event) const {
  const auto found = events_.find(event);
  return found == events_.end() ? std::nullopt : std::optional(found->second.time);
}

}  // namespace warpwalk
