#include "render/stage/host/host_clock.h"

#include <algorithm>
#include <utility>

namespace warpwalk {

double HostViewState::tick(const Frame& frame, double now_cycle, double now_seconds) {
  constexpr double kPlaySeconds = 10, kLongestStep = 0.1;
  const double total = frame.host->totals.microseconds;
  if (std::exchange(cycle, now_cycle).value_or(now_cycle) != now_cycle) hold_at(std::nullopt);
  const double elapsed = std::min(now_seconds - std::exchange(seconds, now_seconds), kLongestStep);
  if (playing) {
    microseconds = microseconds.value_or(0) + elapsed / kPlaySeconds * total;
    playing = microseconds < total;
  }
  if (microseconds) return std::min(*microseconds, total);
  for (const HostCall& call : frame.host->calls)
    if (is_shown_launch(frame, call)) return call.start + now_cycle / frame.preset().clock_mhz;
  return 0;
}

void HostViewState::hold_at(std::optional<double> moment) {
  microseconds = moment;
  playing = false;
}

void HostViewState::go_to(const HostStory& story, const Finding& finding) {
  if (finding.lines.empty()) return;
  const auto call = std::ranges::find(story.calls, finding.lines.front(), &HostCall::line);
  if (call == story.calls.end()) return;
  hold_at(call->called);
  cycle.reset();
}

bool is_shown_launch(const Frame& frame, const HostCall& call) {
  return call.kind == HostCall::Kind::Launch && call.launch == frame.loaded->setup.scene.shown_launch;
}

}  // namespace warpwalk
