// One multiprocessor in the cycle model: its blocks, its schedulers, and the scoreboard of each warp.
#pragma once

#include <optional>

#include "core/exec/executor.h"
#include "core/timing/costs.h"
#include "core/timing/machine.h"

namespace warpwalk {

// What a multiprocessor works with during a stretch of cycles.
struct Surroundings {
  const Plan& plan;
  const Costs& costs;
  Device& device;
  const Audience& audience;
  MemorySystem& memory;
  Executor executor;
  std::vector<Trip> trips;
};

class Multiprocessor {
 public:
  Multiprocessor(const Plan& plan, std::uint32_t number);

  [[nodiscard]] std::uint32_t resident_blocks() const { return resident_; }
  void place_block(Surroundings& around, Cycle now);
  // Issues and retires what it can, and returns the next cycle in which it might have something to do.
  Cycle tick(Surroundings& around, Cycle now);

  [[nodiscard]] const Block* block_in(std::uint32_t slot) const;
  [[nodiscard]] WarpStatus status_of(const Costs& costs, std::uint32_t slot, std::uint32_t warp,
                                     Cycle cycle) const;
  [[nodiscard]] Cycle ready_at(const Costs& costs, std::uint32_t slot, std::uint32_t warp,
                               const ptx::Operand& operand) const;

  struct Residency {
    std::uint64_t busy_cycles = 0, warp_cycles = 0;
  };
  [[nodiscard]] Residency residency(Cycle now) const;

  void add_to(Digest& digest) const;
  [[nodiscard]] std::uint64_t bytes_held() const;

 private:
  // A value on its way, or the reason why a warp cannot issue yet.
  struct Wait {
    Cycle until = 0;
    ptx::Pc on = ptx::kNoPc;
    Stall stall = Stall::Result;
    Level level = Level::Register;
  };
  struct WarpTiming {
    Wait wait;
    Cycle since = 0;  // The first cycle after its last issue.
    Cycle stores_done = 0;
    Wait accepted;  // Of its slowest store.
    ptx::Pc issued = ptx::kNoPc;
  };
  struct Candidate {
    Cycle ready = 0;
    std::uint16_t slot = 0, warp = 0;
    ptx::Unit unit = ptx::Unit::Int;
  };
  struct Scheduler {
    Cycle wake = kNever;
    Pipe issue;
    std::array<Pipe, ptx::kUnits> units;
    std::vector<Candidate> candidates;  // Oldest first, which is the order of preference.
  };
  struct BlockSlot {
    std::optional<Cow<Block>> block;  // Kept after it retires, for its storage.
    bool is_taken = false;
    Cycle drained = 0;  // When its last store has been taken on.
  };

  [[nodiscard]] std::uint32_t index_of(std::uint32_t slot, std::uint32_t warp) const {
    return slot * warps_per_block_ + warp;
  }
  [[nodiscard]] Cycle unit_free_at(const Scheduler& scheduler, ptx::Unit unit) const;
  [[nodiscard]] Stall reason_held(const Scheduler& scheduler, ptx::Unit unit, Cycle cycle) const;
  void run_scheduler(Surroundings& around, Scheduler& scheduler, Cycle now);
  void issue(Surroundings& around, Scheduler& scheduler, Candidate& candidate, Cycle now);
  Wait charge(Surroundings& around, Scheduler& scheduler, const Issue& issue, std::uint32_t slot, Cycle now);
  Wait access_memory(Surroundings& around, const Issue& issue, const Access& access, std::uint32_t slot,
                     Cycle now);
  [[nodiscard]] Wait operands_ready(const Costs& costs, std::uint32_t index, ptx::Pc pc, Wait earliest) const;
  void await_next(const Surroundings& around, Candidate& candidate, const Warp& warp, Wait earliest);
  void wake_from_barrier(const Surroundings& around, std::uint32_t slot, Cycle now);
  void retire_blocks(Surroundings& around, Cycle now);
  void count_residency(Cycle now);

  std::uint32_t number_, warps_per_block_;
  std::uint32_t resident_ = 0, live_warps_ = 0;
  std::vector<BlockSlot> slots_;
  std::vector<WarpTiming> warps_;
  std::vector<Wait> scoreboard_;
  std::vector<Scheduler> schedulers_;
  Pipe load_store_, constant_, texture_;
  Cycle next_retirement_ = kNever;
  Cycle warm_at_ = kNever;  // When its first instructions have arrived.
  Cycle counted_until_ = 0;
  Residency residency_;
  std::uint64_t choice_;  // Varies the schedulers' choices under a seed; 0 without one.
};

}  // namespace warpwalk
