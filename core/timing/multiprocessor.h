// One multiprocessor in the cycle model: its blocks, its schedulers, and the scoreboard of each warp.
#pragma once

#include <optional>

#include "core/exec/executor.h"
#include "core/timing/costs.h"
#include "core/timing/machine.h"
#include "core/timing/placement.h"
#include "core/timing/prefetching.h"
#include "core/timing/waits.h"

namespace warpwalk {

// What a multiprocessor works with during a stretch of cycles.
struct Surroundings {
  const Plan& plan;
  const Costs& costs;
  Device& device;
  const Audience& audience;
  MemorySystem& memory;
  Placement& placement;
  PhaseTimes& phases;
  Executor executor;
  std::vector<Trip> trips;  // These three describe the latest issue.
  IssueTiming timing;
  Wait held;             // By a wait for asynchronous work, or an atomic that loops.
  Pipe* path = nullptr;  // From the issuing scheduler to the load/store unit.
  unsigned retries = 0;  // The turns of that loop.
};

class Multiprocessor {
 public:
  Multiprocessor(const Plan& plan, std::uint32_t number);

  void place_block(Surroundings& around, Cycle now);
  // Issues and retires what it can, and returns the next cycle in which it might have something to do.
  Cycle tick(Surroundings& around, Cycle now);
  // Hints that start loading what that tick is likely to need, to be given in this order some time before it.
  void prefetch_schedulers() const;
  void prefetch_warps(Cycle now) const;
  void prefetch_operands(const Costs& costs, const PrefetchTable& table, Cycle now) const;

  [[nodiscard]] const Block* block_in(std::uint32_t slot) const;
  [[nodiscard]] Block* edit_block(std::uint64_t number);
  [[nodiscard]] WarpStatus status_of(const Costs& costs, std::uint32_t slot, std::uint32_t warp,
                                     Cycle cycle) const;
  [[nodiscard]] Cycle ready_at(const Costs& costs, std::uint32_t slot, std::uint32_t warp,
                               const ptx::Operand& operand) const;

  struct Residency {
    std::uint64_t busy_cycles = 0, warp_cycles = 0;
  };
  [[nodiscard]] Residency residency(Cycle now) const;

  // Results that had arrived by `forgotten_until` count as having always been there.
  void pack(Packing& packing, Cycle forgotten_until);
  void unpack(Unpacking& unpacking, Multiprocessor* spare);
  void add_to(Digest& digest, Cycle forgotten_until) const;
  [[nodiscard]] std::uint64_t bytes_held() const;

 private:
  struct WarpTiming {
    Wait wait;
    Cycle since = 0;  // The first cycle after its last issue.
    Cycle stores_done = 0;
    Wait accepted;  // Of its slowest store.
    ptx::Pc issued = ptx::kNoPc;
    std::uint32_t stored = 0;  // A digest of its last store's sectors,
    Cycle merges_until = 0;    // and when that leaves the multiprocessor.
  };
  struct Candidate {
    Cycle ready = 0;
    std::uint16_t slot = 0, warp = 0;
    ptx::Pc pc : 24 = 0;  // Only for prefetching.
    ptx::Unit unit : 8 = ptx::Unit::Int;
  };
  struct Scheduler {
    Cycle wake = kNever;
    Candidate likely;  // To issue next. Only for prefetching.
    Pipe issue;
    std::vector<Candidate> candidates;  // In the order of preference, with the oldest block first.
    std::array<Pipe, ptx::kUnits> units;

    void wake_for(const Candidate& candidate) {
      if (candidate.ready >= wake) return;
      wake = candidate.ready;
      likely = candidate;
    }
  };
  struct BlockSlot {
    std::optional<Cow<Block>> block;  // Kept after it retires, for its storage.
    bool is_taken = false;
    Cycle drained = 0;  // When its last store has been taken on.

    // A block of its own, to be overwritten.
    Block& storage() {
      if (!block || block->owners() > 1) block.emplace();
      return block->edit();
    }
  };

  [[nodiscard]] std::uint32_t index_of(std::uint32_t slot, std::uint32_t warp) const {
    return slot * warps_per_block_ + warp;
  }
  void retire_blocks(Surroundings& around, Cycle now);
  void count_residency(Cycle now);

  // In schedulers.cpp.
  [[nodiscard]] Cycle unit_free_at(const Scheduler& scheduler, ptx::Unit unit) const;
  [[nodiscard]] Stall reason_held(const Scheduler& scheduler, ptx::Unit unit, Cycle cycle) const;
  [[nodiscard]] std::array<Cycle, ptx::kUnits> units_free_at(const Scheduler& scheduler) const;
  Candidate* choose(Scheduler& scheduler, Cycle now);
  static Candidate* put_first_in_block(Scheduler& scheduler, Candidate* chosen);
  void plan_wake(Scheduler& scheduler, Cycle now) const;
  void run_scheduler(Surroundings& around, Scheduler& scheduler, Cycle now);
  [[nodiscard]] Wait operands_ready(const Costs& costs, std::uint32_t index, ptx::Pc pc, Wait earliest) const;
  Wait fetch(const Surroundings& around, std::uint32_t page, Cycle wanted);
  [[nodiscard]] Cycle released_at(const Preset& preset, Cycle now) const;
  void await_next(const Surroundings& around, Candidate& candidate, const Warp& warp, Wait earliest);
  Wait charge(Surroundings& around, Scheduler& scheduler, const Issue& issue, std::uint32_t slot, Cycle now);
  Wait delay_after(const Surroundings& around, const Issue& issue, const WarpTiming& state, ptx::Pc next,
                   Cycle now) const;
  const Issue& issue_one(Surroundings& around, Scheduler& scheduler, const Candidate& candidate, Block& block,
                         Cycle now);
  void describe_wait(const Scheduler& scheduler, const Candidate& candidate, Cycle now,
                     IssueTiming& timing) const;
  void issue(Surroundings& around, Scheduler& scheduler, Candidate& candidate, Cycle now);
  void retire_warp(Scheduler& scheduler, const Candidate& candidate, Cycle now);
  void wake_from_barrier(const Surroundings& around, std::uint32_t slot, Cycle now);

  // In load_store_unit.cpp.
  Cycle book_passes(const Surroundings& around, Ticks passes, Cycle now);
  Cycle book_first_level(const Surroundings& around, const Issue& issue, const Access& access, Cycle now);
  Wait swap_in_loop(Surroundings& around, const Issue& issue, const Access& access, std::uint32_t slot,
                    Cycle now);
  Wait access_shared(Surroundings& around, const Issue& issue, const Access& access, std::uint32_t slot,
                     Cycle now);
  Wait access_memory(Surroundings& around, const Issue& issue, const Access& access, std::uint32_t slot,
                     Cycle now);

  // In async_units.cpp.
  Wait start_async(Surroundings& around, const Scheduler& scheduler, const Issue& issue, std::uint32_t slot,
                   Wait own, Cycle now);

  std::uint32_t number_, warps_per_block_;
  std::uint32_t path_cycles_;  // For each instruction, from a scheduler to the load/store unit.
  bool takes_turns_;
  std::uint32_t first_scheduler_ =
      0;  // Where they take turns, the one after the load/store unit's latest user.
  std::uint32_t resident_ = 0, live_warps_ = 0;
  std::vector<BlockSlot> slots_;
  std::vector<WarpTiming> warps_;
  std::vector<BackgroundWork> background_;  // By warp too; empty if the kernel has none.
  std::vector<Wait> scoreboard_;
  std::vector<Scheduler> schedulers_;
  Pipe load_store_, constant_, texture_, arrivals_;
  std::vector<Pipe> swapped_words_;  // Of shared memory, by a hash; empty until an atomic loops on one.
  Cycle next_retirement_ = kNever;
  Cycle warm_at_ = kNever;       // When its first instructions have arrived.
  std::uint32_t last_page_ = 0;  // The furthest that a warp has reached,
  Cycle page_at_ = 0;            // and when it could go on there.
  Cycle counted_until_ = 0;
  Residency residency_;
  std::uint64_t choice_;  // Varies the schedulers' choices under a seed; 0 without one.
};

}  // namespace warpwalk
