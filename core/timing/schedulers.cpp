// The part of a multiprocessor that chooses a warp, issues its instruction, and works out when it can go on.
#include <utility>

#include "core/timing/multiprocessor.h"

namespace warpwalk {
namespace {

using ptx::Kind;
using ptx::Unit;

// How far ahead of the load/store unit the schedulers may get, in cycles of its work.
constexpr Cycle kMemoryQueueDepth = 32;
constexpr Cycle kPathQueueDepth = 4;   // In instructions.
constexpr unsigned kCyclesToSave = 4;  // A register of a whole warp, on its way out of the multiprocessor.
constexpr unsigned kSlotsInSwap = 5;   // A load, a sum, a compare-and-swap, a test and a jump.

unsigned slots_of(const InstructionCost& cost, const Issue& issue) {
  const bool is_free_branch =
      cost.predicated && issue.instruction->kind == Kind::Branch && issue.enabled != issue.active;
  return cost.folded || is_free_branch ? 0 : cost.slots;
}

}  // namespace

// One function with its helpers, so that their small structs stay in registers.
[[gnu::flatten]] Cycle Multiprocessor::tick(Surroundings& around, Cycle now) {
  const std::size_t count = schedulers_.size();
  for (std::size_t at = first_scheduler_, left = count; left-- > 0; at = at + 1 == count ? 0 : at + 1) {
    if (schedulers_[at].wake > now) continue;
    const Ticks backlog = load_store_.busy_until;
    run_scheduler(around, schedulers_[at], now);
    if (takes_turns_ && load_store_.busy_until != backlog) first_scheduler_ = at + 1 == count ? 0 : at + 1;
  }
  if (next_retirement_ <= now) retire_blocks(around, now);
  Cycle wake = next_retirement_;
  for (const Scheduler& scheduler : schedulers_) wake = std::min(wake, scheduler.wake);
  return std::max(wake, now + 1);
}

Cycle Multiprocessor::unit_free_at(const Scheduler& scheduler, Unit unit) const {
  const Cycle own = scheduler.units[static_cast<unsigned>(unit)].free_at();
  if (unit != Unit::LoadStore && unit != Unit::Texture) return own;
  const Cycle backlog =
      unit == Unit::Texture ? texture_.free_at() : std::max(load_store_.free_at(), constant_.free_at());
  // A slow path to the unit has a short queue of its own.
  return std::max(own + kMemoryQueueDepth - std::min(kMemoryQueueDepth, kPathQueueDepth * (path_cycles_ - 1)),
                  std::max(backlog, kMemoryQueueDepth)) -
         kMemoryQueueDepth;
}

Stall Multiprocessor::reason_held(const Scheduler& scheduler, Unit unit, Cycle cycle) const {
  if (unit_free_at(scheduler, unit) <= cycle) return Stall::NotSelected;
  return unit == Unit::LoadStore || unit == Unit::Texture ? Stall::MemoryQueue : Stall::UnitBusy;
}

std::array<Cycle, ptx::kUnits> Multiprocessor::units_free_at(const Scheduler& scheduler) const {
  std::array<Cycle, ptx::kUnits> free_at;
#pragma GCC unroll 8
  for (unsigned unit = 0; unit < ptx::kUnits; ++unit)
    free_at[unit] = unit_free_at(scheduler, static_cast<Unit>(unit));
  return free_at;
}

Multiprocessor::Candidate* Multiprocessor::choose(Scheduler& scheduler, Cycle now) {
  const std::array<Cycle, ptx::kUnits> free_at = units_free_at(scheduler);
  Candidate* chosen = nullptr;
  for (Candidate& candidate : scheduler.candidates) {
    if (std::max(candidate.ready, free_at[static_cast<unsigned>(candidate.unit)]) > now) continue;
    chosen = &candidate;
    if (choice_ == 0) break;
    choice_ *= 0xD1342543DE82EF95ULL;  // Under a seed, a coin is tossed for each warp that is ready.
    if (choice_ >> 63 != 0) break;
  }
  return chosen;
}

// Units only get busier meanwhile, so nothing can issue before the cycle that this finds.
void Multiprocessor::plan_wake(Scheduler& scheduler, Cycle now) const {
  const std::array<Cycle, ptx::kUnits> free_at = units_free_at(scheduler);
  const Cycle soonest = std::max(scheduler.issue.free_at(), now + 1);
  Cycle wake = kNever;
  const Candidate* likely = &scheduler.likely;
  for (const Candidate& candidate : scheduler.candidates) {
    const Cycle possible =
        std::max({soonest, candidate.ready, free_at[static_cast<unsigned>(candidate.unit)]});
    likely = possible < wake ? &candidate : likely;
    wake = std::min(wake, possible);
    if (wake == soonest) break;
  }
  // A launch is not found to be stuck until its last issue is over.
  scheduler.wake = wake == kNever && scheduler.issue.free_at() > now ? soonest : wake;
  scheduler.likely = *likely;
}

// The oldest block still goes first, but within a block the search starts from the latest warp to issue.
Multiprocessor::Candidate* Multiprocessor::put_first_in_block(Scheduler& scheduler, Candidate* chosen) {
  Candidate *first = chosen, *end = chosen + 1;
  while (first != scheduler.candidates.data() && first[-1].slot == chosen->slot) --first;
  if (first == chosen) return chosen;
  while (end != std::to_address(scheduler.candidates.end()) && end->slot == chosen->slot) ++end;
  std::rotate(first, chosen, end);
  return first;
}

void Multiprocessor::run_scheduler(Surroundings& around, Scheduler& scheduler, Cycle now) {
  while (scheduler.issue.free_at() <= now) {
    Candidate* chosen = choose(scheduler, now);
    if (chosen == nullptr) break;
    if (takes_turns_) chosen = put_first_in_block(scheduler, chosen);
    issue(around, scheduler, *chosen, now);
  }
  plan_wake(scheduler, now);
}

Wait Multiprocessor::operands_ready(const Costs& costs, std::uint32_t index, ptx::Pc pc,
                                    Wait earliest) const {
  const InstructionCost& cost = costs.at[pc];
  const Wait* board = scoreboard_.data() + costs.first_entry_of(index);
  const Wait* slowest = &earliest;
  Cycle ready = earliest.until;
  for (std::uint32_t at = cost.first_read; at < cost.first_write; ++at) {
    const Wait& entry = board[costs.entries[at]];
    const Cycle until = entry.until + (at == cost.first_read ? cost.guard_delay : 0);
    slowest = until > ready ? &entry : slowest;
    ready = std::max(ready, until);
  }
  return {ready, slowest->on, slowest->stall, slowest->level};
}

// The code is cold, and is fetched one page ahead of the furthest warp.
Wait Multiprocessor::fetch(const Surroundings& around, std::uint32_t page, Cycle wanted) {
  if (page > last_page_) {
    const Cycle asked = page == last_page_ + 1 ? std::max(page_at_, warm_at_) : wanted;
    page_at_ = std::max(wanted, asked + around.plan.preset().dispatch.fetch_cycles);
    last_page_ = page;
  }
  return {around.plan.preset().dispatch.fetch_cycles != 0 ? page_at_ : 0, ptx::kNoPc, Stall::Branch};
}

Cycle Multiprocessor::released_at(const Preset& preset, Cycle now) const {
  return std::max(now + preset.latency.barrier, arrivals_.free_at() + preset.latency.barrier / 2);
}

void Multiprocessor::await_next(const Surroundings& around, Candidate& candidate, const Warp& warp,
                                Wait earliest) {
  const std::uint32_t index = index_of(candidate.slot, candidate.warp);
  Wait& wait = warps_[index].wait;
  if (warp.can_issue()) {
    const InstructionCost& cost = around.costs.at[warp.path().pc];
    if (cost.page >= last_page_) earliest.extend_to(fetch(around, cost.page, earliest.until));
    wait = operands_ready(around.costs, index, warp.path().pc, earliest);
    candidate.pc = warp.path().pc;
    candidate.unit = cost.unit;
  } else {
    wait = {kNever, ptx::kNoPc, warp.finished() ? Stall::Finished : Stall::Barrier};
  }
  candidate.ready = wait.until;
}

// Books the instruction's units, and returns when its result arrives.
Wait Multiprocessor::charge(Surroundings& around, Scheduler& scheduler, const Issue& issue,
                            std::uint32_t slot, Cycle now) {
  const InstructionCost& cost = around.costs.at[issue.pc];
  if (cost.folded) return operands_ready(around.costs, index_of(slot, issue.warp), issue.pc, {now, issue.pc});
  if (slots_of(cost, issue) > 0) scheduler.issue.book(now, cost.issue);
  around.path = &scheduler.units[static_cast<unsigned>(cost.unit)];
  around.path->book(now, cost.occupies);
  Wait result{now + cost.latency, issue.pc};
  if (cost.occupies_special != 0) {
    Pipe& special = scheduler.units[static_cast<unsigned>(Unit::Special)];
    result.until += std::max(special.free_at(), now) - now;
    special.book(now, cost.occupies_special);
  }
  if (issue.instruction->kind == Kind::Exchange && cost.unit == Unit::LoadStore)
    result = {result.until + load_store_.book(now, kTicksPerCycle), issue.pc, Stall::SharedMemory};
  if (issue.instruction->kind == Kind::Barrier)
    arrivals_.book(now, kTicksPerCycle * around.plan.preset().latency.arrival);
  if (cost.skipped_accesses != 0 && issue.enabled == issue.active) {
    around.path = &scheduler.units[static_cast<unsigned>(Unit::LoadStore)];
    around.path->book(now, kTicksPerCycle * path_cycles_ * cost.skipped_accesses);
    const Cycle wait =
        std::max(load_store_.book(now, kTicksPerCycle * cost.skipped_accesses), around.path->free_at() - now);
    around.held = {now + wait, issue.pc, Stall::MemoryQueue};
  }
  if (cost.saved_registers != 0) load_store_.book(now, kTicksPerCycle * cost.saved_registers * kCyclesToSave);
  for (const Access& access : issue.accesses) {
    const Wait part = access.space == Space::Shared ? access_shared(around, issue, access, slot, now)
                                                    : access_memory(around, issue, access, slot, now);
    if (part.until >= result.until) result = part;
  }
  if (around.retries != 0)
    scheduler.issue.book(now, kTicksPerCycle * kSlotsInSwap * std::exchange(around.retries, 0));
  return cost.is_async ? start_async(around, scheduler, issue, slot, result, now) : result;
}

// What holds the warp up after this issue, whatever its next instruction reads. `next` is where that is.
Wait Multiprocessor::delay_after(const Surroundings& around, const Issue& issue, const WarpTiming& state,
                                 ptx::Pc next, Cycle now) const {
  const Preset& preset = around.plan.preset();
  const InstructionCost& cost = around.costs.at[issue.pc];
  const Kind kind = issue.instruction->kind;
  if (around.executor.released_barrier()) return {released_at(preset, now), issue.pc, Stall::Barrier};
  if (around.held.until > now + 1) return around.held;
  if (cost.waits_for_stores)
    return {std::max(state.stores_done, now + preset.memory.l2.latency), issue.pc, Stall::Memory, Level::L2};
  if (cost.holds != 0 && issue.enabled.any())
    return {now + cost.holds, issue.pc, cost.unit == Unit::Control ? Stall::Branch : Stall::Result};
  const bool jumped = next != issue.pc + 1 && kind != Kind::Barrier;
  if (!cost.predicated && (jumped || (kind == Kind::Branch && !cost.folded)))
    return {now + (jumped ? preset.latency.branch : preset.latency.alu) +
                (issue.diverges() ? preset.latency.divergence : 0),
            issue.pc, Stall::Branch};
  return {now + slots_of(cost, issue), issue.pc};
}

// Executes one instruction, enters its results in the scoreboard, and tells the observers.
const Issue& Multiprocessor::issue_one(Surroundings& around, Scheduler& scheduler, const Candidate& candidate,
                                       Block& block, Cycle now) {
  const Costs& costs = around.costs;
  const std::uint32_t index = index_of(candidate.slot, candidate.warp);
  const std::uint64_t read_before = around.memory.dram_read_bytes(),
                      written_before = around.memory.dram_write_bytes();
  around.trips.clear();
  around.held.until = 0;
  Issue& issue = around.executor.execute(block, candidate.warp, now);
  const InstructionCost& cost = costs.at[issue.pc];
  const Wait result = charge(around, scheduler, issue, candidate.slot, now);
  Wait* board = scoreboard_.data() + costs.first_entry_of(index);
  for (std::uint32_t at = cost.first_write; at < cost.end; ++at)
    if (result.until >= board[costs.entries[at]].until) board[costs.entries[at]] = result;

  const Wait& accepted = warps_[index].accepted;
  IssueTiming& timing = around.timing;
  timing.slots = slots_of(cost, issue);
  timing.unit = cost.unit;
  timing.done = result.until;
  timing.trips = around.trips;
  timing.dram_read_bytes = around.memory.dram_read_bytes() - read_before;
  timing.dram_write_bytes = around.memory.dram_write_bytes() - written_before;
  timing.drain = block.warps[candidate.warp].finished() ? std::max(accepted.until, now) - now : 0;
  timing.drains = accepted.on;
  issue.timing = &timing;
  around.executor.announce();
  timing.since = timing.ready = now;  // Instructions folded after this one have not waited.
  return issue;
}

void Multiprocessor::describe_wait(const Scheduler& scheduler, const Candidate& candidate, Cycle now,
                                   IssueTiming& timing) const {
  const WarpTiming& state = warps_[index_of(candidate.slot, candidate.warp)];
  timing.scheduler = &scheduler - schedulers_.data();
  timing.since = state.since;
  timing.ready = std::max(state.wait.until, state.since);
  timing.now = now;
  timing.waited_for = state.wait.stall;
  timing.held_by =
      now > state.wait.until ? reason_held(scheduler, candidate.unit, now - 1) : Stall::NotSelected;
  timing.waited_on = state.wait.on;
}

// Issues the candidate's next instruction, and after it those that are folded away.
void Multiprocessor::issue(Surroundings& around, Scheduler& scheduler, Candidate& candidate, Cycle now) {
  Block& block = slots_[candidate.slot].block->edit();
  const Warp& warp = block.warps[candidate.warp];
  WarpTiming& state = warps_[index_of(candidate.slot, candidate.warp)];
  describe_wait(scheduler, candidate, now, around.timing);
  state.issued = warp.path().pc;
  Wait earliest{now + 1};
  bool released = false;
  for (bool goes_on = true; goes_on;) {
    const Issue& issue = issue_one(around, scheduler, candidate, block, now);
    const ptx::Pc next = warp.can_issue() ? warp.path().pc : ptx::kNoPc;
    if (const Wait delay = delay_after(around, issue, state, next, now); delay.until > earliest.until)
      earliest = delay;
    released |= around.executor.released_barrier();
    // A loop of nothing but folded instructions must still take time, so a jump back ends the issue.
    goes_on = next > issue.pc && next != ptx::kNoPc && around.costs.at[next].folded;
  }
  state.since = now + 1;
  await_next(around, candidate, warp, earliest);
  if (released) wake_from_barrier(around, candidate.slot, now);
  if (warp.finished()) retire_warp(scheduler, candidate, now);
}

void Multiprocessor::retire_warp(Scheduler& scheduler, const Candidate& candidate, Cycle now) {
  count_residency(now);
  --live_warps_;
  BlockSlot& slot = slots_[candidate.slot];
  slot.drained = std::max(slot.drained, warps_[index_of(candidate.slot, candidate.warp)].accepted.until);
  if ((*slot.block)->finished()) next_retirement_ = std::min(next_retirement_, std::max(now, slot.drained));
  scheduler.candidates.erase(scheduler.candidates.begin() + (&candidate - scheduler.candidates.data()));
}

void Multiprocessor::wake_from_barrier(const Surroundings& around, std::uint32_t slot, Cycle now) {
  const Block& block = **slots_[slot].block;
  const Cycle until = released_at(around.plan.preset(), now);
  for (Scheduler& scheduler : schedulers_)
    for (Candidate& candidate : scheduler.candidates) {
      if (candidate.slot != slot || candidate.ready != kNever) continue;
      const Wait release{until, warps_[index_of(slot, candidate.warp)].issued, Stall::Barrier};
      await_next(around, candidate, block.warps[candidate.warp], release);
      scheduler.wake_for(candidate);
    }
}

}  // namespace warpwalk
