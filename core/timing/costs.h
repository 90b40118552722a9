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
  bool merges_lanes = false;  // An atomic that the compiler does once for the warp.
  std::uint16_t slots = 1;
  std::uint16_t guard_delay = 0;  // A guard is needed earlier than an operand.
  std::uint32_t latency = 0;      // For memory instructions, the memory system has the last word.
  Ticks issue = 0, occupies = 0, occupies_special = 0;
  MemorySystem::Route route = MemorySystem::Route::Global;  // If it turns out to access global memory.
  // In Costs::entries: the scoreboard entries that it reads, then those that it writes.
  std::uint32_t first_read = 0, first_write = 0, end = 0;
  std::uint32_t first_touch = 0, end_touch = 0;  // In Costs::touches.
};

struct Costs {
  explicit Costs(const Plan& plan);

  // Functions share a warp's scoreboard, since a call or a return waits for everything.
  [[nodiscard]] std::uint32_t entry_of(const ptx::Operand& operand) const {
    return first_entry[static_cast<unsigned>(operand.bank)] + operand.row;
  }

  // A line of the computer's own memory that an issue is likely to use.
  struct Touch {
    std::uint32_t array : 2;  // A bank of the warp's registers, or after those its scoreboard.
    std::uint32_t byte : 30;
    bool operator==(const Touch&) const = default;
  };
  static constexpr unsigned kHostLineBytes = 64, kEntryBytes = 16;

  [[nodiscard]] std::span<const Touch> touches_of(ptx::Pc pc) const {
    return {touches.data() + at[pc].first_touch, touches.data() + at[pc].end_touch};
  }

  std::vector<InstructionCost> at;  // By Pc.
  std::vector<std::uint32_t> entries;
  std::vector<Touch> touches;
  std::array<std::uint32_t, ptx::kRegisterBanks> first_entry{};
  std::uint32_t entries_per_warp = 0;
};

}  // namespace warpwalk
