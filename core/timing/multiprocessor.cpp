#include "core/timing/multiprocessor.h"

#include <utility>

#include "core/base/packing.h"
#include "core/exec/ending.h"

namespace warpwalk {
namespace {

using ptx::Kind;
using ptx::Unit;

// How far ahead of the load/store unit the schedulers may get, in cycles of its work.
constexpr Cycle kMemoryQueueDepth = 32;

unsigned slots_of(const InstructionCost& cost, const Issue& issue) {
  const bool is_free_branch =
      cost.predicated && issue.instruction->kind == Kind::Branch && issue.enabled != issue.active;
  return cost.folded || is_free_branch ? 0 : cost.slots;
}

// A hint may be wrong, so the address need not lie in any object.
void prefetch(const void* start, std::size_t bytes_on = 0) {
  __builtin_prefetch(reinterpret_cast<const void*>(reinterpret_cast<std::uintptr_t>(start) + bytes_on));
  asm volatile("");  // Otherwise GCC drops the calls of a function that only prefetches.
}

template <class T>
void prefetch(std::span<T> values) {
  const std::span<const std::byte> bytes = std::as_bytes(values);
  for (std::size_t at = 0; at < bytes.size(); at += Costs::kHostLineBytes) prefetch(&bytes[at]);
  if (!bytes.empty()) prefetch(&bytes.back());
}

}  // namespace

Multiprocessor::Multiprocessor(const Plan& plan, std::uint32_t number)
    : number_(number),
      warps_per_block_(plan.warps_per_block),
      schedulers_(plan.preset().multiprocessor.schedulers),
      choice_(plan.launch.seed == 0
                  ? 0
                  : (plan.launch.seed * 0x9E3779B97F4A7C15ULL + 2ULL * number * 0x7FEB352D) | 1) {}

void Multiprocessor::count_residency(Cycle now) {
  residency_ = residency(now);
  counted_until_ = now;
}

Multiprocessor::Residency Multiprocessor::residency(Cycle now) const {
  const Cycle passed = now - counted_until_;
  return {residency_.busy_cycles + (resident_ > 0 ? passed : 0),
          residency_.warp_cycles + passed * live_warps_};
}

void Multiprocessor::place_block(Surroundings& around, Cycle now) {
  const Plan& plan = around.plan;
  const std::uint32_t slot = std::ranges::find(slots_, false, &BlockSlot::is_taken) - slots_.begin();
  if (slot == slots_.size()) {
    slots_.emplace_back();
    warps_.resize(slots_.size() * warps_per_block_);
    scoreboard_.resize(warps_.size() * around.costs.entries_per_warp);
  }
  count_residency(now);
  ++resident_;
  live_warps_ += warps_per_block_;
  BlockSlot& place = slots_[slot];
  place.is_taken = true;
  place.drained = 0;
  Block& block = place.storage();
  block.multiprocessor = number_;
  block.slot = number_ * plan.occupancy.blocks_per_multiprocessor + slot;
  block.start(plan, plan.block_at_turn(around.device.blocks_started++));

  const DispatchSpec& dispatch = plan.preset().dispatch;
  warm_at_ = std::min(warm_at_, now + dispatch.first_block_cycles);
  const Wait start{std::max(warm_at_, now + dispatch.block_cycles), ptx::kNoPc, Stall::Starting};
  for (std::uint32_t warp = 0; warp < warps_per_block_; ++warp) {
    const std::uint32_t index = index_of(slot, warp);
    warps_[index] = {.since = now};
    std::fill_n(scoreboard_.begin() + std::ptrdiff_t{index} * around.costs.entries_per_warp,
                around.costs.entries_per_warp, Wait{});
    Scheduler& scheduler = schedulers_[index % schedulers_.size()];
    await_next(around,
               scheduler.candidates.emplace_back(
                   Candidate{0, static_cast<std::uint16_t>(slot), static_cast<std::uint16_t>(warp)}),
               block.warps[warp], start);
    scheduler.wake_for(scheduler.candidates.back());
  }
  for (Observer* observer : around.audience.all) observer->on_block_start(now, block);
}

void Multiprocessor::prefetch_schedulers() const {
  prefetch(std::span(schedulers_));
  prefetch(std::span(slots_));
}

void Multiprocessor::prefetch_warps(Cycle now) const {
  for (const Scheduler& scheduler : schedulers_) {
    const Candidate& likely = scheduler.likely;
    if (scheduler.wake > now || !slots_[likely.slot].is_taken) continue;
    prefetch(std::span(scheduler.candidates));
    prefetch(std::span(&warps_[index_of(likely.slot, likely.warp)], 1));
    const Cow<Block>& block = *slots_[likely.slot].block;
    prefetch(&*block);
    const Warp& warp = block->warps[likely.warp];
    for (const void* part : std::array<const void*, 3>{&warp.current, &warp.wide, &warp.predicates})
      prefetch(part);
  }
}

void Multiprocessor::prefetch_operands(const Costs& costs, Cycle now) const {
  static_assert(sizeof(Wait) == Costs::kEntryBytes);
  for (const Scheduler& scheduler : schedulers_) {
    const Candidate& likely = scheduler.likely;
    if (scheduler.wake > now || !slots_[likely.slot].is_taken) continue;
    const Warp& warp = (*slots_[likely.slot].block)->warps[likely.warp];
    prefetch(std::span(warp.paths));
    const std::array<const void*, 4> starts = {
        warp.narrow.data(), warp.wide.data(), warp.predicates.data(),
        scoreboard_.data() + std::size_t{index_of(likely.slot, likely.warp)} * costs.entries_per_warp};
    for (const Costs::Touch touch : costs.touches_of(likely.pc)) prefetch(starts[touch.array], touch.byte);
  }
}

// One function with its helpers, so that their small structs stay in registers.
[[gnu::flatten]] Cycle Multiprocessor::tick(Surroundings& around, Cycle now) {
  for (Scheduler& scheduler : schedulers_)
    if (scheduler.wake <= now) run_scheduler(around, scheduler, now);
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
  return std::max(own + kMemoryQueueDepth, backlog) - kMemoryQueueDepth;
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
    if (choice_ == 0 || (choice_ *= 0xD1342543DE82EF95ULL) >> 63 != 0) break;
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

void Multiprocessor::run_scheduler(Surroundings& around, Scheduler& scheduler, Cycle now) {
  while (scheduler.issue.free_at() <= now) {
    Candidate* chosen = choose(scheduler, now);
    if (chosen == nullptr) break;
    issue(around, scheduler, *chosen, now);
  }
  plan_wake(scheduler, now);
}

Multiprocessor::Wait Multiprocessor::operands_ready(const Costs& costs, std::uint32_t index, ptx::Pc pc,
                                                    Wait earliest) const {
  const InstructionCost& cost = costs.at[pc];
  const Wait* board = scoreboard_.data() + std::size_t{index} * costs.entries_per_warp;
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

void Multiprocessor::await_next(const Surroundings& around, Candidate& candidate, const Warp& warp,
                                Wait earliest) {
  const std::uint32_t index = index_of(candidate.slot, candidate.warp);
  Wait& wait = warps_[index].wait;
  if (warp.can_issue()) {
    wait = operands_ready(around.costs, index, warp.path().pc, earliest);
    candidate.pc = warp.path().pc;
    candidate.unit = around.costs.at[warp.path().pc].unit;
  } else {
    wait = {kNever, ptx::kNoPc, warp.finished() ? Stall::Finished : Stall::Barrier};
  }
  candidate.ready = wait.until;
}

// Books the instruction's units, and returns when its result arrives.
Multiprocessor::Wait Multiprocessor::charge(Surroundings& around, Scheduler& scheduler, const Issue& issue,
                                            std::uint32_t slot, Cycle now) {
  const InstructionCost& cost = around.costs.at[issue.pc];
  if (cost.folded) return operands_ready(around.costs, index_of(slot, issue.warp), issue.pc, {now, issue.pc});
  if (slots_of(cost, issue) > 0) scheduler.issue.book(now, cost.issue);
  scheduler.units[static_cast<unsigned>(cost.unit)].book(now, cost.occupies);
  Wait result{now + cost.latency, issue.pc};
  if (cost.occupies_special != 0) {
    Pipe& special = scheduler.units[static_cast<unsigned>(Unit::Special)];
    result.until += std::max(special.free_at(), now) - now;
    special.book(now, cost.occupies_special);
  }
  if (issue.instruction->kind == Kind::Exchange && cost.unit == Unit::LoadStore)
    result = {result.until + load_store_.book(now, kTicksPerCycle), issue.pc, Stall::SharedMemory};
  for (const Access& access : issue.accesses)
    if (const Wait part = access_memory(around, issue, access, slot, now); part.until >= result.until)
      result = part;
  return result;
}

// Issues the candidate's next instruction, and after it those that are folded away.
void Multiprocessor::issue(Surroundings& around, Scheduler& scheduler, Candidate& candidate, Cycle now) {
  const Costs& costs = around.costs;
  const Latencies& latency = around.plan.preset().latency;
  const std::uint32_t slot = candidate.slot, index = index_of(slot, candidate.warp);
  Block& block = slots_[slot].block->edit();
  const Warp& warp = block.warps[candidate.warp];
  WarpTiming& state = warps_[index];
  IssueTiming& timing = around.timing;
  timing.scheduler = &scheduler - schedulers_.data();
  timing.since = state.since;
  timing.ready = std::max(state.wait.until, state.since);
  timing.now = now;
  timing.waited_for = state.wait.stall;
  timing.held_by =
      now > state.wait.until ? reason_held(scheduler, candidate.unit, now - 1) : Stall::NotSelected;
  timing.waited_on = state.wait.on;
  state.issued = warp.path().pc;
  Wait earliest{now + 1};
  bool released = false;
  ptx::Pc next = ptx::kNoPc;
  do {
    around.trips.clear();
    Issue& issue = around.executor.execute(block, candidate.warp, now);
    const InstructionCost& cost = costs.at[issue.pc];
    const std::uint64_t read_before = around.memory.dram_read_bytes(),
                        written_before = around.memory.dram_write_bytes();
    const Wait result = charge(around, scheduler, issue, slot, now);
    Wait* board = scoreboard_.data() + std::size_t{index} * costs.entries_per_warp;
    for (std::uint32_t at = cost.first_write; at < cost.end; ++at)
      if (result.until >= board[costs.entries[at]].until) board[costs.entries[at]] = result;

    next = warp.can_issue() ? warp.path().pc : ptx::kNoPc;
    const bool jumped = next != issue.pc + 1 && issue.instruction->kind != Kind::Barrier;
    timing.slots = slots_of(cost, issue);
    Wait delay{now + timing.slots, issue.pc};
    if (!cost.predicated && (jumped || (issue.instruction->kind == Kind::Branch && !cost.folded)))
      delay = {now + (jumped ? latency.branch : latency.alu), issue.pc, Stall::Branch};
    if (cost.waits_for_stores)
      delay = {std::max(state.stores_done, now + around.plan.preset().memory.l2.latency), issue.pc,
               Stall::Memory, Level::L2};
    if (around.executor.released_barrier()) delay = {now + latency.barrier, issue.pc, Stall::Barrier};
    if (delay.until > earliest.until) earliest = delay;
    released |= around.executor.released_barrier();

    timing.unit = cost.unit;
    timing.done = result.until;
    timing.trips = around.trips;
    timing.dram_read_bytes = around.memory.dram_read_bytes() - read_before;
    timing.dram_write_bytes = around.memory.dram_write_bytes() - written_before;
    timing.drain = warp.finished() ? std::max(state.accepted.until, now) - now : 0;
    timing.drains = state.accepted.on;
    issue.timing = &timing;
    around.executor.announce();
    timing.since = timing.ready = now;
    if (next <= issue.pc) break;  // A loop of nothing but folded instructions must still take time.
  } while (next != ptx::kNoPc && costs.at[next].folded);

  state.since = now + 1;
  await_next(around, candidate, warp, earliest);
  if (released) wake_from_barrier(around, slot, now);
  if (!warp.finished()) return;
  count_residency(now);
  --live_warps_;
  scheduler.candidates.erase(scheduler.candidates.begin() + (&candidate - scheduler.candidates.data()));
  slots_[slot].drained = std::max(slots_[slot].drained, state.accepted.until);
  if (block.finished()) next_retirement_ = std::min(next_retirement_, std::max(now, slots_[slot].drained));
}

void Multiprocessor::wake_from_barrier(const Surroundings& around, std::uint32_t slot, Cycle now) {
  const Block& block = **slots_[slot].block;
  const Wait release{now + around.plan.preset().latency.barrier, ptx::kNoPc, Stall::Barrier};
  for (Scheduler& scheduler : schedulers_)
    for (Candidate& candidate : scheduler.candidates) {
      if (candidate.slot != slot || candidate.ready != kNever) continue;
      Wait own = release;
      own.on = warps_[index_of(slot, candidate.warp)].issued;
      await_next(around, candidate, block.warps[candidate.warp], own);
      scheduler.wake_for(candidate);
    }
}

[[gnu::noinline]] void Multiprocessor::retire_blocks(Surroundings& around, Cycle now) {
  next_retirement_ = kNever;
  for (BlockSlot& slot : slots_) {
    if (!slot.is_taken || !(*slot.block)->finished()) continue;
    if (slot.drained > now) {
      next_retirement_ = std::min(next_retirement_, slot.drained);
      continue;
    }
    count_residency(now);
    --resident_;
    slot.is_taken = false;
    retire_block(around.plan, around.device, around.audience, **slot.block, now);
  }
}

const Block* Multiprocessor::block_in(std::uint32_t slot) const {
  return slot < slots_.size() && slots_[slot].is_taken ? &**slots_[slot].block : nullptr;
}

WarpStatus Multiprocessor::status_of(const Costs& costs, std::uint32_t slot, std::uint32_t warp,
                                     Cycle cycle) const {
  const Block* block = block_in(slot);
  WarpStatus status{.stall = Stall::Finished,
                    .scheduler = static_cast<std::uint32_t>(index_of(slot, warp) % schedulers_.size())};
  if (block == nullptr) return status;
  const WarpTiming& state = warps_[index_of(slot, warp)];
  if (state.issued != ptx::kNoPc && state.since == cycle + 1)
    return {Stall::None, status.scheduler, state.issued};
  if (block->warps[warp].finished()) return status;
  status.pc = block->warps[warp].path().pc;
  if (state.wait.until > cycle)
    return {state.wait.stall, status.scheduler, status.pc, state.wait.on, state.wait.level, state.wait.until};
  status.stall = reason_held(schedulers_[status.scheduler], costs.at[status.pc].unit, cycle + 1);
  return status;
}

Cycle Multiprocessor::ready_at(const Costs& costs, std::uint32_t slot, std::uint32_t warp,
                               const ptx::Operand& operand) const {
  if (block_in(slot) == nullptr || !operand.is_register()) return 0;
  return scoreboard_[std::size_t{index_of(slot, warp)} * costs.entries_per_warp + costs.entry_of(operand)]
      .until;
}

void Multiprocessor::pack(Packing& packing, Cycle forgotten_until) {
  for (Wait& entry : scoreboard_)
    if (entry.until <= forgotten_until) entry = {.on = 0, .stall = Stall::None};  // Zeros pack best.
  packing.add_all(std::exchange(scoreboard_, {}));
  for (BlockSlot& slot : slots_) {
    if (slot.is_taken) (*slot.block)->pack(packing);
    slot.block.reset();
  }
}

void Multiprocessor::unpack(Unpacking& unpacking, Multiprocessor* spare) {
  if (spare != nullptr) {
    scoreboard_ = std::move(spare->scoreboard_);
    for (std::size_t slot = 0; slot < std::min(slots_.size(), spare->slots_.size()); ++slot)
      slots_[slot].block = std::move(spare->slots_[slot].block);
  }
  unpacking.get_all(scoreboard_);
  for (BlockSlot& slot : slots_)
    if (slot.is_taken) slot.storage().unpack(unpacking, warps_per_block_);
}

void Multiprocessor::add_to(Digest& digest, Cycle forgotten_until) const {
  for (const BlockSlot& slot : slots_)
    if (slot.is_taken) (*slot.block)->add_to(digest);
  for (const WarpTiming& warp : warps_)
    digest.add_all(std::array{warp.wait.until, warp.since, warp.stores_done});
  for (const Wait& entry : scoreboard_) digest.add(std::max(entry.until, forgotten_until));
  for (const Scheduler& scheduler : schedulers_) {
    digest.add_all(scheduler.units);
    digest.add(scheduler.issue.busy_until);
  }
  digest.add_all(std::array{load_store_, constant_, texture_});
}

std::uint64_t Multiprocessor::bytes_held() const {
  std::uint64_t bytes = sizeof *this + warps_.size() * (sizeof(WarpTiming) + sizeof(Candidate)) +
                        scoreboard_.size() * sizeof(Wait);
  for (const BlockSlot& slot : slots_)
    if (slot.block) bytes += (*slot.block)->bytes_held() / slot.block->owners();
  return bytes;
}

}  // namespace warpwalk
