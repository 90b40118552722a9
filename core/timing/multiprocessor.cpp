// Blocks coming and going, and a multiprocessor's state as seen from outside. Its other parts are in
// schedulers.cpp, load_store_unit.cpp, async_units.cpp and prefetching.cpp.
#include "core/timing/multiprocessor.h"

#include <utility>

#include "core/base/packing.h"
#include "core/exec/ending.h"

namespace warpwalk {
namespace {

// Odd, and different for each multiprocessor; 0 without a seed.
std::uint64_t first_choice(std::uint64_t seed, std::uint32_t number) {
  return seed == 0 ? 0 : (seed * 0x9E3779B97F4A7C15ULL + 2ULL * number * 0x7FEB352D) | 1;
}

}  // namespace

Multiprocessor::Multiprocessor(const Plan& plan, std::uint32_t number)
    : number_(number),
      warps_per_block_(plan.warps_per_block),
      path_cycles_(divide_up(plan.warp_width * plan.preset().multiprocessor.schedulers,
                             plan.preset().multiprocessor.load_store_lanes)),
      takes_turns_(plan.preset().multiprocessor.warps_take_turns),
      schedulers_(plan.preset().multiprocessor.schedulers),
      choice_(first_choice(plan.launch.seed, number)) {}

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
    if (around.costs.has_async_work) background_.resize(warps_.size());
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
  if (warm_at_ == kNever)
    warm_at_ = now + dispatch.first_block_cycles +
               dispatch.first_block_gap *
                   std::min<Cycle>(around.device.blocks_started - 1, plan.preset().multiprocessors);
  const Wait start{std::max(warm_at_, now + dispatch.block_cycles), ptx::kNoPc, Stall::Starting};
  for (std::uint32_t warp = 0; warp < warps_per_block_; ++warp) {
    const std::uint32_t index = index_of(slot, warp);
    warps_[index] = {.since = now};
    if (!background_.empty()) background_[index] = {};
    std::fill_n(scoreboard_.data() + around.costs.first_entry_of(index), around.costs.entries_per_warp,
                Wait{});
    Scheduler& scheduler = schedulers_[index % schedulers_.size()];
    Candidate& candidate = scheduler.candidates.emplace_back(
        Candidate{.slot = static_cast<std::uint16_t>(slot), .warp = static_cast<std::uint16_t>(warp)});
    await_next(around, candidate, block.warps[warp], start);
    scheduler.wake_for(candidate);
    if (block.warps[warp].finished()) retire_warp(scheduler, candidate, now);  // A short block lacks it.
  }
  for (Observer* observer : around.audience.all) observer->on_block_start(now, block);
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
    around.placement.release(number_, (*slot.block)->number);
    retire_block(around.plan, around.device, around.audience, **slot.block, now);
  }
}

const Block* Multiprocessor::block_in(std::uint32_t slot) const {
  return slot < slots_.size() && slots_[slot].is_taken ? &**slots_[slot].block : nullptr;
}

Block* Multiprocessor::edit_block(std::uint64_t number) {
  for (BlockSlot& slot : slots_)
    if (slot.is_taken && (*slot.block)->number == number) return &slot.block->edit();
  return nullptr;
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
  return scoreboard_[costs.first_entry_of(index_of(slot, warp)) + costs.entry_of(operand)].until;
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
    digest.add_all(std::array{warp.wait.until, warp.since, warp.stores_done, warp.merges_until});
  for (const Wait& entry : scoreboard_) digest.add(std::max(entry.until, forgotten_until));
  for (const Scheduler& scheduler : schedulers_) {
    digest.add_all(scheduler.units);
    digest.add(scheduler.issue.busy_until);
  }
  digest.add_all(std::array{load_store_, constant_, texture_, arrivals_});
  digest.add_all(swapped_words_);
  digest.add(page_at_);
}

std::uint64_t Multiprocessor::bytes_held() const {
  std::uint64_t bytes = sizeof *this + warps_.size() * (sizeof(WarpTiming) + sizeof(Candidate)) +
                        scoreboard_.size() * sizeof(Wait) + swapped_words_.size() * sizeof(Pipe);
  for (const BlockSlot& slot : slots_)
    if (slot.block) bytes += (*slot.block)->bytes_held() / slot.block->owners();
  return bytes;
}

}  // namespace warpwalk
