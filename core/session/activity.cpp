#include "core/session/activity.h"

#include <algorithm>

namespace warpwalk {

void ChipTimeline::on_issue(const Issue& issue) {
  const IssueTiming& timing = *issue.timing;
  while (timing.now >> shift_ >= kBins) widen();
  const std::uint32_t multiprocessor = issue.block->multiprocessor;
  add(multiprocessor, timing.waited_for, timing.since, std::min(timing.ready, timing.now));
  add(multiprocessor, timing.held_by, timing.ready, timing.now);
  if (timing.slots > 0) add(multiprocessor, Stall::None, timing.now, timing.now + 1);
}

void ChipTimeline::add(std::uint32_t multiprocessor, Stall stall, Cycle from, Cycle until) {
  const Activity activity = activity_of(stall);
  if (activity == Activity::Idle) return;
  while (from < until) {
    const Cycle bin = from >> shift_;
    const Cycle end = std::min(until, (bin + 1) << shift_);
    bins_[multiprocessor * kBins + bin][static_cast<unsigned>(activity)] += static_cast<float>(end - from);
    from = end;
  }
}

void ChipTimeline::widen() {
  ++shift_;
  for (std::size_t first = 0; first < bins_.size(); first += kBins) {
    Bin* row = &bins_[first];
    for (std::size_t bin = 0; bin < kBins; ++bin)
      for (unsigned i = 0; i < kActivities; ++i)
        row[bin][i] = bin < kBins / 2 ? row[2 * bin][i] + row[2 * bin + 1][i] : 0;
  }
}

WarpTimeline::WarpTimeline(const Seating& seating, std::uint32_t of_multiprocessor, Cycle start)
    : multiprocessor(of_multiprocessor),
      from(start),
      until(start),
      rows(std::size_t{seating.slots} * seating.warps),
      seating_(seating) {}

bool WarpTimeline::full() const {
  constexpr std::size_t kMostSegments = 400'000;
  return segments_ >= kMostSegments;
}

void WarpTimeline::on_issue(const Issue& issue) {
  if (issue.block->multiprocessor != multiprocessor || full()) return;
  const IssueTiming& timing = *issue.timing;
  const Seat seat = seating_.seat_of(*issue.block, issue.warp);
  std::vector<Segment>& row = rows[seat.slot * seating_.warps + seat.warp];
  const auto add = [&](Stall stall, Cycle start, Cycle end, ptx::Pc pc) {
    if (!row.empty()) start = std::max(start, row.back().until);
    if (start >= end) return;
    row.push_back({start, end, pc, stall});
    ++segments_;
  };
  add(timing.waited_for, timing.since, std::min(timing.ready, timing.now),
      timing.waited_on == ptx::kNoPc ? issue.pc : timing.waited_on);
  add(timing.held_by, timing.ready, timing.now, issue.pc);
  if (timing.slots > 0) add(Stall::None, timing.now, timing.now + 1, issue.pc);
  until = timing.now + 1;
}

}  // namespace warpwalk
