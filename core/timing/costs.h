// What each instruction of a kernel costs on one GPU, worked out once for the launch.
#pragma once

#include "core/exec/launch.h"
#include "core/timing/memory_system.h"

namespace warpwalk {

struct InstructionCost {
  ptx::Unit unit = ptx::Unit::Int;
  bool folded = false;
  bool waits_for_stores = false;
  bool predicated = false;
  bool is_async = false;
  bool merges_lanes = false;          // An atomic that the compiler does once for the warp.
  bool counts_lanes = false;          // An atomic for which shared memory counts the lanes at each word.
  bool swaps_in_loop = false;         // An atomic that shared memory has no adder for.
  std::uint8_t saved_registers = 0;   // By a call, in local memory.
  std::uint8_t skipped_accesses = 0;  // Behind a predicated branch. Each takes its turn even with no lane.
  std::uint16_t slots = 1;
  std::uint32_t holds = 0;        // The cycles before the warp's next instruction, whatever that reads.
  std::uint32_t page = 0;         // Of the machine code, as it is fetched.
  std::uint16_t guard_delay = 0;  // A guard is needed earlier than an operand.
  std::uint32_t latency = 0;      // For memory instructions, the memory system has the last word.
  Ticks issue = 0, occupies = 0, occupies_special = 0;  // Of the scheduler, of `unit`, and of Unit::Special.
  MemorySystem::Route route = MemorySystem::Route::Global;  // If it turns out to access global memory.
  // In Costs::entries: the scoreboard entries that it reads, then those that it writes.
  std::uint32_t first_read = 0, first_write = 0, end = 0;
};

struct Costs {
  explicit Costs(const Plan& plan);

  // Functions share a warp's scoreboard, since a call or a return waits for everything.
  [[nodiscard]] std::uint32_t entry_of(const ptx::Operand& operand) const {
    return bank_start[static_cast<unsigned>(operand.bank)] + operand.row;
  }

  // Where the entries of a multiprocessor's n-th warp start.
  [[nodiscard]] std::size_t first_entry_of(std::uint32_t warp) const {
    return std::size_t{warp} * entries_per_warp;
  }

  std::vector<InstructionCost> at;  // By Pc.
  std::vector<std::uint32_t> entries;
  std::array<std::uint32_t, ptx::kRegisterBanks> bank_start{};
  std::uint32_t entries_per_warp = 0;
  bool has_async_work;
};

}  // namespace warpwalk
