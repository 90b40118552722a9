// What a run counts, for each instruction and so for each line and the whole launch.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace warpwalk {

// clang-format off
enum class Counter : std::uint8_t {
  WarpInstructions, ThreadInstructions, Branches, DivergentBranches, Barriers, FloatOperations,
  GlobalLoadRequests, GlobalLoadTransactions, GlobalLoadBytes, GlobalLoadBytesUsed,
  GlobalStoreRequests, GlobalStoreTransactions, GlobalStoreBytes, GlobalStoreBytesUsed,
  LocalLoadRequests, LocalLoadTransactions, LocalLoadBytes, LocalLoadBytesUsed,
  LocalStoreRequests, LocalStoreTransactions, LocalStoreBytes, LocalStoreBytesUsed,
  GlobalAtomicRequests, GlobalAtomicTransactions, GlobalAtomicPasses,
  SharedLoadRequests, SharedLoadPasses, SharedStoreRequests, SharedStorePasses,
  SharedAtomicRequests, SharedAtomicPasses, SharedCopyRequests, SharedCopyPasses,
  SharedMatrixRequests, SharedMatrixPasses, SharedConflictPasses,
  ConstantRequests, ConstantPasses, TextureRequests, TextureTransactions,
  // From here on, only the cycle model counts. Hits and misses are transactions.
  IssueSlots,
  ConstantCacheHits, ConstantCacheMisses, TextureCacheHits, TextureCacheMisses, L1Hits, L1Misses,
  MiddleCacheHits, MiddleCacheMisses, L2Hits, L2Misses, L3Hits, L3Misses, DramReadBytes, DramWriteBytes,
  // Cycles that warps waited, in the order of Stall. A wait for a value is charged to the instruction that makes it.
  StallStarting, StallMemory, StallSharedMemory, StallResult, StallBranch, StallBarrier, StallMemoryQueue,
  StallUnitBusy, StallNotSelected,
  StallDraining,  // After a warp's last instruction, until its stores have been taken on.
};
// clang-format on
inline constexpr unsigned kCounters = static_cast<unsigned>(Counter::StallDraining) + 1;

// Related counters follow each other in a fixed order: a cache's hits, then its misses.
constexpr Counter operator+(Counter first, unsigned places) {
  return static_cast<Counter>(static_cast<unsigned>(first) + places);
}

struct CounterInfo {
  Counter counter;
  std::string_view key;  // In reports: "global_load_transactions".
  std::string_view label;
  [[nodiscard]] bool needs_cycles() const { return counter >= Counter::IssueSlots; }
};
std::span<const CounterInfo> counter_table();
std::optional<Counter> counter_named(std::string_view key);

struct Counters {
  std::array<std::uint64_t, kCounters> values{};

  std::uint64_t& operator[](Counter counter) { return values[static_cast<unsigned>(counter)]; }
  std::uint64_t operator[](Counter counter) const { return values[static_cast<unsigned>(counter)]; }
  Counters& operator+=(const Counters& other);
  bool operator==(const Counters&) const = default;

  // Of every access to shared memory but the atomics.
  [[nodiscard]] std::uint64_t shared_passes() const {
    using enum Counter;
    return (*this)[SharedLoadPasses] + (*this)[SharedStorePasses] + (*this)[SharedCopyPasses] +
           (*this)[SharedMatrixPasses];
  }
  // Cycles spent issuing, or waiting because of these instructions: the cost to show beside a line.
  [[nodiscard]] std::uint64_t warp_cycles() const;
};

// A figure worked out from counters.
struct Ratio {
  std::string_view key;  // "l1_hit_rate", "lane_use"
  std::string_view label;
  double value = 0;
  bool is_share = true;  // From 0 to 1.
};
// Those that would divide by zero are left out.
std::vector<Ratio> ratios_from(const Counters& counters, unsigned warp_width);

}  // namespace warpwalk
