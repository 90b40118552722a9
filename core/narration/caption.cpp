#include "core/narration/caption.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/phrases.h"
#include "core/base/text.h"
#include "core/exec/location.h"
#include "core/narration/access_caption.h"
#include "core/narration/data_caption.h"
#include "core/narration/shown_opcode.h"
#include "core/narration/statement_words.h"
#include "core/narration/words.h"

namespace warpwalk {
namespace {

using Census = std::array<unsigned, kActivities + 1>;

unsigned& tally(Census& census, Activity activity) { return census[static_cast<unsigned>(activity)]; }

// How long an event stays in the caption, in cycles.
Cycle lingering(const Frame& frame) { return std::max<Cycle>(4, frame.preset().dram.latency / 8); }

bool is_fresh(const Frame& frame, Cycle when) {
  return when != kNever && when + lingering(frame) >= frame.now;
}

std::string launch_caption(const Frame& frame) {
  const Launch& launch = frame.plan().launch;
  if (frame.now == 0)
    return fmt::format("`{}` is about to start: {} of {}, with room for {} at a time on each SM.",
                       launch.kernel->name, counted(launch.grid.volume(), "block"),
                       counted(launch.block.volume(), "thread"), frame.seating().slots);
  if (frame.device.ending == Ending::Stuck)
    return "No warp can ever get further, so the launch would hang here.";
  if (frame.device.ending == Ending::TooLong)
    return fmt::format(
        "The run was stopped after {} without a block finishing; --max-instructions raises that.",
        counted(frame.device.limit_met, "instruction"));
  return fmt::format(
      "`{}` has finished: {} ran {} in {}.", launch.kernel->name, counted(launch.grid.volume(), "block"),
      counted(frame.counters[Counter::WarpInstructions], "warp instruction"), counted(frame.now, "cycle"));
}

std::optional<std::string> dispatch_caption(const Frame& frame) {
  const auto& slots = frame.recent.slots;
  // Adding 1 wraps kNever round to the earliest.
  const auto latest = [&](Cycle SlotPast::* event) {
    return std::ranges::max_element(slots, {}, [&](const SlotPast& slot) { return slot.*event + 1; });
  };
  const auto multiprocessor = [&](auto slot) { return (slot - slots.begin()) / frame.seating().slots; };
  const std::uint64_t waiting = frame.plan().launch.grid.volume() - frame.device.blocks_started;
  const std::string queue =
      waiting == 0 ? "the last in the queue" : fmt::format("leaving {} in the queue", with_commas(waiting));
  if (const auto slot = latest(&SlotPast::ended);
      waiting > 0 && is_fresh(frame, slot->ended) && slot->ended > latest(&SlotPast::started)->started)
    return fmt::format("Block {} has finished, which frees its place on SM {} for the next in the queue.",
                       slot->ended_block, multiprocessor(slot));
  if (const auto slot = latest(&SlotPast::started); is_fresh(frame, slot->started)) {
    if (slot->ended == kNever)
      return fmt::format("SM {} has room, so the dispatcher sends it block {}, {}.", multiprocessor(slot),
                         slot->block, queue);
    return fmt::format("Block {} has finished, so the dispatcher sends block {} to its place on SM {}, {}.",
                       slot->ended_block, slot->block, multiprocessor(slot), queue);
  }
  if (const auto slot = latest(&SlotPast::ended); is_fresh(frame, slot->ended) && waiting == 0)
    return fmt::format("Block {} has finished and no block is waiting, so its place on SM {} stays empty.",
                       slot->ended_block, multiprocessor(slot));
  return std::nullopt;
}

std::string chip_caption(const Frame& frame) {
  if (auto dispatch = dispatch_caption(frame)) return *dispatch;
  Census census{};
  for (const WarpState& warp : frame.warps) ++tally(census, activity_of(warp.status.stall));
  const auto busiest =
      static_cast<Activity>(std::max_element(census.begin() + 1, census.end() - 1) - census.begin());
  const unsigned resident = frame.warps.size() - tally(census, Activity::Idle);
  const unsigned issuing = tally(census, Activity::Issuing);
  const auto arriving = std::ranges::count_if(
      frame.warps, [](const WarpState& warp) { return warp.status.stall == Stall::Starting; });
  if (resident == 0 && arriving > 0)
    return fmt::format("No warp can issue yet: the SMs are still setting up {}.",
                       counted(arriving / frame.seating().warps, "block"));
  if (resident == 0) return "No warp is left running, and the last stores are on their way to memory.";
  if (issuing == resident)
    return fmt::format("Every warp that is running issues an instruction: {} in this cycle.",
                       with_commas(issuing));
  constexpr std::array<std::string_view, kActivities> kWaits{"", "for memory", "for an earlier result",
                                                             "at a barrier", "for a turn"};
  const unsigned waiting = tally(census, busiest);
  return fmt::format("{} of {} wait{} {}, {}.", with_commas(waiting), counted(resident, "warp"),
                     waiting == 1 ? "s" : "", kWaits[static_cast<unsigned>(busiest)],
                     issuing == 0 ? "and no scheduler on the chip issues in this cycle"
                                  : fmt::format("while {} issue{} an instruction", with_commas(issuing),
                                                issuing == 1 ? "s" : ""));
}

std::string warp_name(const Frame& frame, Seat seat) {
  return fmt::format("warp {} of block {}", seat.warp, frame.slot(seat).block);
}

std::optional<std::string> barrier_caption(const Frame& frame) {
  Seat seat = frame.selection.seat;
  const SlotPast& slot = frame.slot(seat);
  if (slot.released != kNever && slot.released + 1 == frame.now)
    return fmt::format("The last warp of block {} has reached the barrier, so all of them may go on.",
                       slot.block);
  if (!frame.block || frame.block->warps[seat.warp].finished() ||
      frame.block->warps[seat.warp].path().state != Path::State::AtBarrier)
    return std::nullopt;
  const auto late = std::ranges::count_if(frame.block->warps, &Warp::can_issue);
  return fmt::format("{} waits at the barrier for {} of its block.", capitalised(warp_name(frame, seat)),
                     counted(late, "more warp"));
}

// The other unfinished warps of one warp's SM.
struct OtherWarps {
  std::optional<Seat> issuer;  // The one that its scheduler has picked.
  unsigned of_scheduler = 0, all = 0;
};

OtherWarps other_warps_of(const Frame& frame, Seat chosen) {
  OtherWarps others;
  for (Seat seat{chosen.multiprocessor}; seat.slot < frame.seating().slots; ++seat.slot)
    for (seat.warp = 0; seat.warp < frame.seating().warps; ++seat.warp) {
      const WarpStatus& status = frame.warp(seat).status;
      if (status.stall == Stall::Finished || seat == chosen) continue;
      ++others.all;
      if (status.scheduler != frame.warp(chosen).status.scheduler) continue;
      ++others.of_scheduler;
      if (status.stall == Stall::None) others.issuer = seat;
    }
  return others;
}

std::string multiprocessor_caption(const Frame& frame) {
  const Seat chosen = frame.selection.seat;
  if (auto barrier = barrier_caption(frame)) return *barrier;
  const WarpStatus& status = frame.warp(chosen).status;
  const auto [issuer, neighbours, others] = other_warps_of(frame, chosen);
  const std::string name = capitalised(warp_name(frame, chosen));
  if (status.stall == Stall::Finished)
    return others == 0
               ? fmt::format("SM {} has no warp to run, so all its lanes are idle.", chosen.multiprocessor)
               : fmt::format("SM {} has {} left to run.", chosen.multiprocessor, counted(others, "warp"));
  if (status.stall == Stall::Starting)
    return fmt::format("Block {} is arriving on SM {}, which sets aside its registers and shared memory.",
                       frame.slot(chosen).block, chosen.multiprocessor);
  const std::string scheduler =
      frame.preset().floor.one_scheduler
          ? fmt::format("the scheduler, at {} {},", frame.preset().floor.partition_name, status.scheduler)
          : fmt::format("scheduler {}", status.scheduler);
  if (status.stall == Stall::None)
    return fmt::format("{} picks {}, which {} on {}.", capitalised(scheduler), warp_name(frame, chosen),
                       status_text(frame, status), counted(frame.warp(chosen).active.count(), "lane"));
  if (activity_of(status.stall) == Activity::Ready)
    return issuer ? fmt::format("{} is ready too, but {} has picked {}.", name, scheduler,
                                warp_name(frame, *issuer))
                  : fmt::format("{} is ready, but its lanes are still busy.", name);
  const std::string_view wait =
      activity_of(status.stall) == Activity::Memory ? "waits for memory" : "waits for an earlier instruction";
  if (issuer)
    return fmt::format("{} {}, so {} issues {} instead: this is how latency is hidden.", name, wait,
                       scheduler, warp_name(frame, *issuer));
  return fmt::format("{} {}, and {} {}, so this cycle goes unused.", name, wait, scheduler,
                     neighbours == 0 ? "has no other warp" : "has no other that can go");
}

std::string absent_caption(const Frame& frame) {
  const Seat seat = frame.selection.seat;
  if (frame.block)
    return fmt::format("{} has not issued its first instruction yet.", capitalised(warp_name(frame, seat)));
  return fmt::format("This place on SM {} holds no block.", seat.multiprocessor);
}

LaneMask running_lanes(const Frame& frame) {
  const Warp& warp = frame.block->warps[frame.selection.seat.warp];
  return warp.finished() ? LaneMask{} : warp.lanes_at(warp.current);
}

std::optional<std::string> join_caption(const Frame& frame) {
  const Warp &before = frame.issue->before, &after = frame.block->warps[frame.selection.seat.warp];
  if (after.finished() || after.paths.size() >= before.paths.size() || after.alive != before.alive ||
      after.path().frame.depth != before.path().frame.depth || after.path().pc == ptx::kNoPc)
    return std::nullopt;
  const LaneMask running = running_lanes(frame);
  if ((running & frame.issue->active).none())
    return fmt::format("This path is done, so its {} for the others, while the warp turns to {}.",
                       frame.issue->active.count() == 1
                           ? "lane waits"
                           : counted(frame.issue->active.count(), "lane") + " wait",
                       line_text(frame, after.path().pc));
  return fmt::format("The paths meet again at {}, so {} go on together.", line_text(frame, after.path().pc),
                     counted(running.count(), "lane"));
}

std::string warp_caption(const Frame& frame) {
  if (!frame.issue) return absent_caption(frame);
  if (auto barrier = barrier_caption(frame)) return *barrier;
  const IssueRecord& issue = *frame.issue;
  const ptx::Instruction& instruction = frame.instruction(issue.pc);
  const WarpState& warp = frame.warp(frame.selection.seat);
  const std::string name = capitalised(warp_name(frame, frame.selection.seat));
  const bool is_just_over = frame.statement && frame.statement->when + 1 == frame.now;
  if (warp.status.stall == Stall::Finished && !is_just_over) return name + " has finished.";
  if (shows_statement(frame)) {
    if (is_just_over || activity_of(warp.status.stall) != Activity::Memory) return statement_caption(frame);
    return fmt::format(
        "{} waits for a value from {}; none of its lanes can go on until then.", name,
        level_name(frame.preset(), warp.status.stall == Stall::Memory ? warp.status.level : Level::Shared));
  }
  if (instruction.kind == ptx::Kind::Branch && issue.enabled.any() && issue.enabled != issue.active)
    return fmt::format("The lanes disagree at {}: {} jump and {} do not, {}.", line_text(frame, issue.pc),
                       issue.enabled.count(), (issue.active - issue.enabled).count(),
                       (issue.active - running_lanes(frame)).none()
                           ? "but the detour takes no cycle of its own, so they meet again at once"
                           : "so the warp must run the two paths one after the other");
  if (auto joining = join_caption(frame)) return *joining;
  if (is_matrix_product(instruction))
    return fmt::format("The lanes of {} pool their registers, and {} makes a whole {} product of them.",
                       warp_name(frame, frame.selection.seat),
                       instruction.is("simdgroup.mma") ? "one instruction" : "a tensor core",
                       instruction.is("mma")             ? "16×8"
                       : instruction.is("simdgroup.mma") ? "8×8"
                                                         : "16×16");
  if (instruction.semantics.async == ptx::Async::Product)
    return fmt::format(
        "{} starts its 16 rows of a product that four warps share. A tensor core works on it in the "
        "background.",
        name);
  if (!issue.source_lanes.empty())
    return "A shuffle: each lane reads a register of another lane directly, with no trip to memory.";
  if (activity_of(warp.status.stall) == Activity::Memory)
    return fmt::format("{} {}; none of its lanes can go on until then.", name,
                       status_text(frame, warp.status));
  const LaneMask parked = warp.alive - issue.active;
  if (parked.any())
    return fmt::format("Only {} of {} run `{}`; the other {} wait{} on another path.", issue.active.count(),
                       counted(warp.alive.count(), "lane"), shown_opcode(instruction), parked.count(),
                       parked.count() == 1 ? "s" : "");
  if (instruction.kind == ptx::Kind::Branch && issue.active.count() > 1)
    return fmt::format("All {} go the same way at {}, so the warp stays together.",
                       counted(issue.active.count(), "lane"), line_text(frame, issue.pc));
  return fmt::format(
      "{} issues `{}` once, and {} it out, each on its own values.", name, shown_opcode(instruction),
      issue.enabled.count() == 1 ? "1 lane carries" : fmt::format("{} lanes carry", issue.enabled.count()));
}

std::string lane_caption(const Frame& frame) {
  if (!frame.issue) return absent_caption(frame);
  const IssueRecord& issue = *frame.issue;
  const std::uint32_t lane = frame.selection.lane.value_or(0);
  if (!issue.present.has(lane))
    return fmt::format("Lane {} has no thread, because the block does not fill this warp.", lane);
  const ptx::Instruction& instruction = frame.instruction(issue.pc);
  if (shows_statement(frame)) return thread_caption(frame);
  const std::string name =
      capitalised(thread_name(frame.plan(), issue.block, frame.selection.seat.warp, lane));
  if (!issue.active.has(lane))
    return fmt::format("{} sits out `{}`: it is not on the path that its warp is running.", name,
                       shown_opcode(instruction));
  if (is_matrix_product(instruction))
    return name + " holds only a few elements of each matrix, so the product needs its whole warp.";
  if (instruction.result_count == 0 || !issue.enabled.has(lane))
    return fmt::format("{} is at `{}` on {}.", name, shown_opcode(instruction), line_text(frame, issue.pc));
  const ptx::Operand& result = instruction.operands.front();
  return fmt::format("{} runs `{}`, which sets its own `{}` to `{}`.", name, shown_opcode(instruction),
                     operand_name(frame, result), value_text(frame, result.type, issue.values.front()[lane]));
}

std::string memory_caption(const Frame& frame) {
  if (frame.access) return access_cost_caption(frame);
  if (!frame.issue) return absent_caption(frame);
  return capitalised(warp_name(frame, frame.selection.seat)) + " has not touched memory yet.";
}

std::string spaces_caption(const Frame& frame) {
  if (frame.access) return access_space_caption(frame);
  return "A program names these spaces, and each GPU decides where they really live.";
}

}  // namespace

bool shows_statement(const Frame& frame) {
  return frame.statement && !(frame.issue && is_matrix_product(frame.instruction(frame.issue->pc)));
}

std::string caption(const Frame& frame, View view, const DataLook& look) {
  if (view == View::Host && frame.host->complete) return frame.host->sentence;
  if (const Finding* finding = frame.selected_finding()) return capitalised(finding->message);
  if (!frame.notice.empty()) return frame.notice;
  if (view == View::Data) return data_caption(frame, look);
  const bool shows_last_statement =
      (view == View::Warp || view == View::Lane) && frame.statement && frame.statement->when + 1 == frame.now;
  if (frame.now == 0 || (frame.ended() && view != View::Memory && !shows_last_statement))
    return launch_caption(frame);
  switch (view) {
    case View::Chip:
      return chip_caption(frame);
    case View::Multiprocessor:
      return multiprocessor_caption(frame);
    case View::Warp:
      return warp_caption(frame);
    case View::Lane:
      return lane_caption(frame);
    case View::Spaces:
      return spaces_caption(frame);
    default:
      return memory_caption(frame);
  }
}

}  // namespace warpwalk
