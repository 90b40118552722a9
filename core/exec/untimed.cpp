#include "core/exec/untimed.h"

#include <algorithm>

namespace warpwalk {
namespace {

constexpr std::uint64_t kWarpTurn = 1 << 14;  // Instructions, before the block's next warp gets a turn.

constexpr std::uint64_t kTrialsWithinLimit = 12;

bool has_polled_in_vain(const Block& block, const Device& device) {
  return is_stuck(block, device) || std::ranges::any_of(block.warps, [](const Warp& warp) {
           return warp.can_issue() && warp.progress.polled_before != 0;
         });
}

// Runs a copy of the block with nobody watching, which is many times quicker than timing or checking it. A
// block that polls may be waiting for another, so nothing can be said of it.
bool outlasts_limit_alone(const Plan& plan, Device device, Block block) {
  const Audience nobody;
  Executor executor(plan, device, nobody, Recording::Nothing);
  for (const std::uint64_t start = device.instructions;
       device.instructions - start <= plan.launch.limits.instructions;) {
    if (block.finished() || has_polled_in_vain(block, device)) return false;
    for (std::uint32_t warp = 0; warp < block.warps.size(); ++warp) executor.run(block, warp, kWarpTurn);
  }
  return true;
}

}  // namespace

void retire_block(const Plan& plan, Device& device, const Audience& audience, const Block& block, Cycle now) {
  for (Observer* observer : audience.all) observer->on_block_end(now, block);
  device.instructions_at_last_finish = device.instructions;
  if (++device.blocks_finished == plan.launch.grid.volume()) device.ending = Ending::Completed;
}

void check_instruction_limit(const Plan& plan, Device& device, const Block* resident) {
  const std::uint64_t limit = plan.launch.limits.instructions;
  if (device.ending != Ending::Running) return;
  if (device.instructions - device.instructions_at_last_finish > limit) device.ending = Ending::TooLong;
  if (resident == nullptr ||
      device.instructions - std::max(device.instructions_at_last_finish, device.instructions_at_last_trial) <=
          limit / kTrialsWithinLimit)
    return;
  device.instructions_at_last_trial = device.instructions;
  if (outlasts_limit_alone(plan, device, *resident)) device.ending = Ending::TooLong;
}

void UntimedRunner::admit(const Plan& plan, Device& device, const Audience& audience) {
  const std::uint32_t multiprocessors = plan.preset().multiprocessors,
                      slots = plan.occupancy.blocks_per_multiprocessor;
  if (device.blocks_started == plan.launch.grid.volume()) return;
  auto free = std::ranges::find_if(blocks_, &Block::finished);
  if (free == blocks_.end()) {
    if (blocks_.size() == std::size_t{multiprocessors} * slots) return;
    free = blocks_.emplace(blocks_.end());
  }
  free->slot = free - blocks_.begin();
  free->multiprocessor = device.blocks_started % multiprocessors;
  free->start(plan, plan.block_at_turn(device.blocks_started++));
  for (Observer* observer : audience.all) observer->on_block_start(device.instructions, *free);
}

// A seed makes the turns short and starts them anywhere, so that races show.
void UntimedRunner::take_turn(const Plan& plan, Device& device, Executor& executor, Block& block) {
  const std::uint32_t warps = plan.warps_per_block;
  Digest order;
  order.add(plan.launch.seed);
  order.add(device.instructions);
  const std::uint32_t first = plan.launch.seed == 0 ? 0 : order.value() % warps;
  const std::uint64_t turn = plan.launch.seed == 0 ? kWarpTurn : 1 + order.value() / warps % 16;
  for (std::uint32_t at = 0; at < warps; ++at) executor.run(block, (first + at) % warps, turn);
}

void UntimedRunner::advance(const Plan& plan, Device& device, const Audience& audience, Executor& executor) {
  if (next_ == blocks_.size()) {
    next_ = 0;
    const auto all = [&](auto holds) {
      return std::ranges::all_of(
          blocks_, [&](const Block& block) { return block.finished() || holds(block, device); });
    };
    // Doubling keeps the rounds few when every block waits for the last.
    if (all(has_polled_in_vain))
      for (auto more = std::max<std::ptrdiff_t>(1, std::ranges::count(blocks_, false, &Block::finished));
           more > 0; --more)
        admit(plan, device, audience);
    if (all(is_stuck)) device.ending = Ending::Stuck;
    return;
  }
  Block& block = blocks_[next_++];
  if (block.finished()) return;
  take_turn(plan, device, executor, block);
  if (block.finished()) retire_block(plan, device, audience, block, device.instructions);
  check_instruction_limit(plan, device, &block);
}

}  // namespace warpwalk
