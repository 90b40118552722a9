// Runs the blocks of an untimed launch on several cores, with exactly the result of running them in order.
#pragma once

#include "core/analysis/counters.h"
#include "core/exec/untimed.h"

namespace warpwalk {

// In a round, each core takes shares of consecutive blocks and runs them on a copy of the device. The shares
// are then accepted in order, up to the first that read what an earlier one wrote, met a fault or had to
// wait. After such a failure, the launch is left to one core for ever longer.
class Speculation {
 public:
  // False where a block can tell when it runs, or does something that no Journal records.
  static bool suits(const Plan& plan);

  Speculation(const Plan& plan, const Device& device, unsigned cores);

  [[nodiscard]] bool is_due(const Device& device, const UntimedRunner& runner) const;
  // `counters` is empty if nothing is counted.
  void run_round(Device& device, UntimedRunner& runner, std::vector<Counters>& counters);

  [[nodiscard]] std::uint64_t blocks_accepted() const { return blocks_accepted_; }

 private:
  const Plan* plan_;  // Owned by the run.
  unsigned cores_;
  std::vector<bool> written_;  // By allocation: whether the kernel has been seen to write to it.
  // In warp instructions: a round's size, when the next may start, and how long the next failure puts it off.
  std::uint64_t round_, due_at_, pause_;
  std::uint64_t blocks_accepted_ = 0;
};

}  // namespace warpwalk
