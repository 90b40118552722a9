// Issues instructions. Every mode runs kernels through this, so there is one copy of what they mean.
#pragma once

#include "core/exec/context.h"

namespace warpwalk {

// How much of each Access an issue fills in. With `AccessesAlone`, arithmetic is not even announced.
enum class Recording : std::uint8_t { Nothing, AccessesAlone, Addresses, Costs };

// Holds no state of the run, so one is made for each stretch of work.
class Executor {
 public:
  Executor(const Plan& plan, Device& device, const Audience& audience, Recording recording,
           Journal* journal = nullptr);

  // Needed for a launch in clusters. It must outlast the instructions that follow.
  void reach_blocks_through(Residents& residents) { context_.residents = &residents; }

  // Issues the next instruction of a warp that can issue. The caller adds its timing, then calls announce().
  Issue& execute(Block& block, std::uint32_t warp, Cycle now);
  void announce();  // Tells the observers of that issue.
  // Whether the last instruction let warps through a barrier.
  [[nodiscard]] bool released_barrier() const { return released_; }

  // With no clock: issues until the warp blocks, ends, spins, or has issued `most`.
  void run(Block& block, std::uint32_t warp, std::uint64_t most);
  static constexpr std::uint64_t kLongTurn = 1 << 14;  // A `most` that lets other warps in soon enough.

 private:
  void enter_current_path();
  void issue_next();
  void run_unheard(std::uint64_t end, Notice heard);
  void describe_async_work();
  void forget_async_work();
  void control(const Step& step);
  void branch(const Step& step);
  void watch_progress();
  void note_poll(const Step& step);
  void fail_lanes(const Step& step, Fault::Kind kind);
  void exit_lanes();

  void call(const Step& step);
  void return_from_call();

  void arrive_at_barrier(const Step& step);
  void release_barrier_if_full(unsigned barrier);
  void arrive_at_exchange(const Step& step);
  LaneMask bring_to_exchange(const Step& step);
  void take_from_exchange(const Step& step);
  void finish_ready_exchanges();
  void finish_exchange(LaneMask members);

  Context context_;
  const Step* steps_;
  Recording recording_;
  bool independent_threads_;
  Issue issue_;
  bool released_ = false;
  bool spinning_ = false;
};

}  // namespace warpwalk
