// Issues instructions. Every mode runs kernels through this, so there is one copy of what they mean.
#pragma once

#include "core/exec/context.h"

namespace warpwalk {

enum class Recording : std::uint8_t { Nothing, Addresses, Costs };

// Holds no state of the run, so one is made for each stretch of work.
class Executor {
 public:
  Executor(const Plan& plan, Device& device, const Audience& audience, Recording recording,
           Journal* journal = nullptr);

  // Issues the next instruction of a warp that can issue. The caller adds its timing, then calls announce().
  Issue& execute(Block& block, std::uint32_t warp, Cycle now);
  void announce();
  // Whether the last instruction let warps through a barrier.
  [[nodiscard]] bool released_barrier() const { return released_ != 0; }

  // With no clock: issues until the warp blocks, ends, spins, or has issued `most`. Returns how many it
  // issued.
  std::uint64_t run(Block& block, std::uint32_t warp, std::uint64_t most);

 private:
  void issue_next();
  void control(const Step& step);
  void branch(const Step& step);
  void watch_progress();
  void note_poll(const Step& step);
  void call(const Step& step);
  void return_from_call();
  void copy_slots(std::span<const ptx::Slot> from, std::uint32_t from_frame, std::span<const ptx::Slot> to,
                  std::uint32_t to_frame);
  void fail_lanes(const Step& step, Fault::Kind kind);
  void exit_lanes();
  void arrive_at_barrier(const Step& step);
  void release_barrier_if_full(unsigned barrier);
  void arrive_at_exchange(const Step& step);
  LaneMask bring_to_exchange(const Step& step);
  void finish_ready_exchanges();
  void finish_exchange(LaneMask members);
  void add_costs();

  Context context_;
  const Step* steps_;
  Recording recording_;
  bool independent_threads_;
  Issue issue_;
  std::uint32_t released_ = 0;  // A bit for each barrier.
  bool spinning_ = false;
};

// Whether no warp of the block can get further unless something outside it changes.
bool is_stuck(const Block& block, const Device& device);

}  // namespace warpwalk
