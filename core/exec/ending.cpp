#include "core/exec/ending.h"

#include <algorithm>

#include "core/exec/executor.h"

namespace warpwalk {
namespace {

constexpr std::uint64_t kTrialsWithinLimit = 12;

// Runs a copy of the block with nobody watching, which is many times quicker than timing or checking it. A
// block that polls may be waiting for another, so nothing can be said of it.
bool outlasts_limit_alone(const Plan& plan, Device device, Block block) {
  const Audience nobody;
  Executor executor(plan, device, nobody, Recording::Nothing);
  for (const std::uint64_t start = device.instructions;
       device.instructions - start <= plan.launch.limits.instructions;) {
    if (block.finished() || may_be_waiting(block, device)) return false;
    for (std::uint32_t warp = 0; warp < block.warps.size(); ++warp)
      executor.run(block, warp, Executor::kLongTurn);
  }
  return true;
}

}  // namespace

bool is_stuck(const Block& block, const Device& device) {
  return std::ranges::all_of(block.warps, [&](const Warp& warp) {
    return !warp.can_issue() || warp.progress.stuck_at == device.changes;
  });
}

bool may_be_waiting(const Block& block, const Device& device) {
  return is_stuck(block, device) || std::ranges::any_of(block.warps, [](const Warp& warp) {
           return warp.can_issue() && warp.progress.polled_before != 0;
         });
}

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

}  // namespace warpwalk
