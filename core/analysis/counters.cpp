#include "core/analysis/counters.h"

#include <algorithm>
#include <numeric>

namespace warpwalk {
namespace {

using enum Counter;

// clang-format off
constexpr std::array<CounterInfo, kCounters> kCounterTable = {{
    {WarpInstructions, "warp_instructions", "Warp instructions"},
    {ThreadInstructions, "thread_instructions", "Thread instructions"},
    {Branches, "branches", "Branches"},
    {DivergentBranches, "divergent_branches", "Divergent branches"},
    {Barriers, "barriers", "Arrivals at barriers"},
    {FloatOperations, "float_operations", "Floating-point operations"},
    {GlobalLoadRequests, "global_load_requests", "Global load requests"},
    {GlobalLoadTransactions, "global_load_transactions", "Global load transactions"},
    {GlobalLoadBytes, "global_load_bytes", "Global load bytes"},
    {GlobalLoadBytesUsed, "global_load_bytes_used", "Global load bytes used"},
    {GlobalStoreRequests, "global_store_requests", "Global store requests"},
    {GlobalStoreTransactions, "global_store_transactions", "Global store transactions"},
    {GlobalStoreBytes, "global_store_bytes", "Global store bytes"},
    {GlobalStoreBytesUsed, "global_store_bytes_used", "Global store bytes used"},
    {LocalLoadRequests, "local_load_requests", "Local memory load requests"},
    {LocalLoadTransactions, "local_load_transactions", "Local memory load transactions"},
    {LocalLoadBytes, "local_load_bytes", "Local memory load bytes"},
    {LocalLoadBytesUsed, "local_load_bytes_used", "Local memory load bytes used"},
    {LocalStoreRequests, "local_store_requests", "Local memory store requests"},
    {LocalStoreTransactions, "local_store_transactions", "Local memory store transactions"},
    {LocalStoreBytes, "local_store_bytes", "Local memory store bytes"},
    {LocalStoreBytesUsed, "local_store_bytes_used", "Local memory store bytes used"},
    {GlobalAtomicRequests, "global_atomic_requests", "Global atomic requests"},
    {GlobalAtomicTransactions, "global_atomic_transactions", "Global atomic transactions"},
    {GlobalAtomicPasses, "global_atomic_passes", "Global atomic turns"},
    {SharedLoadRequests, "shared_load_requests", "Shared memory load requests"},
    {SharedLoadPasses, "shared_load_passes", "Shared memory load passes"},
    {SharedStoreRequests, "shared_store_requests", "Shared memory store requests"},
    {SharedStorePasses, "shared_store_passes", "Shared memory store passes"},
    {SharedAtomicRequests, "shared_atomic_requests", "Shared memory atomic requests"},
    {SharedAtomicPasses, "shared_atomic_passes", "Shared memory atomic passes"},
    {SharedCopyRequests, "shared_copy_requests", "Asynchronous copies to shared memory"},
    {SharedCopyPasses, "shared_copy_passes", "Passes of asynchronous copies"},
    {SharedMatrixRequests, "shared_matrix_requests", "Matrix loads from shared memory"},
    {SharedMatrixPasses, "shared_matrix_passes", "Passes of matrix loads"},
    {SharedConflictPasses, "shared_conflict_passes", "Passes lost to bank conflicts"},
    {ConstantRequests, "constant_requests", "Constant requests"},
    {ConstantPasses, "constant_passes", "Constant passes"},
    {TextureRequests, "texture_requests", "Texture requests"},
    {TextureTransactions, "texture_transactions", "Texture transactions"},
    {IssueSlots, "issue_slots", "Issue slots used"},
    {ConstantCacheHits, "constant_cache_hits", "Constant cache hits"},
    {ConstantCacheMisses, "constant_cache_misses", "Constant cache misses"},
    {TextureCacheHits, "texture_cache_hits", "Texture cache hits"},
    {TextureCacheMisses, "texture_cache_misses", "Texture cache misses"},
    {L1Hits, "l1_hits", "L1 hits"},
    {L1Misses, "l1_misses", "L1 misses"},
    {MiddleCacheHits, "middle_cache_hits", "Middle cache hits"},
    {MiddleCacheMisses, "middle_cache_misses", "Middle cache misses"},
    {L2Hits, "l2_hits", "L2 hits"},
    {L2Misses, "l2_misses", "L2 misses"},
    {L3Hits, "l3_hits", "L3 hits"},
    {L3Misses, "l3_misses", "L3 misses"},
    {DramReadBytes, "dram_read_bytes", "DRAM bytes read"},
    {DramWriteBytes, "dram_write_bytes", "DRAM bytes written"},
    {StallStarting, "stall_starting", "Waiting to start"},
    {StallMemory, "stall_memory", "Waiting for memory"},
    {StallSharedMemory, "stall_shared_memory", "Waiting for shared memory"},
    {StallResult, "stall_result", "Waiting for a result"},
    {StallBranch, "stall_branch", "Waiting after a branch"},
    {StallBarrier, "stall_barrier", "Waiting at a barrier"},
    {StallMemoryQueue, "stall_memory_queue", "Waiting for the load/store unit"},
    {StallUnitBusy, "stall_unit_busy", "Waiting for an arithmetic unit"},
    {StallNotSelected, "stall_not_selected", "Ready but not chosen"},
    {StallDraining, "stall_draining", "Waiting for stores to leave"},
}};
// clang-format on

}  // namespace

std::span<const CounterInfo> counter_table() { return kCounterTable; }

std::optional<Counter> counter_named(std::string_view key) {
  for (const CounterInfo& info : kCounterTable)
    if (info.key == key) return info.counter;
  return std::nullopt;
}

Counters& Counters::operator+=(const Counters& other) {
  for (unsigned at = 0; at < kCounters; ++at) values[at] += other.values[at];
  return *this;
}

std::uint64_t Counters::warp_cycles() const {
  return std::accumulate(values.begin() + static_cast<unsigned>(StallMemory), values.end(),
                         (*this)[IssueSlots]);
}

std::vector<Ratio> ratios_from(const Counters& counters, unsigned warp_width) {
  std::vector<Ratio> ratios;
  const auto add = [&](std::string_view key, std::string_view label, std::uint64_t part, std::uint64_t whole,
                       bool is_share = true) {
    if (whole != 0)
      ratios.push_back({key, label, static_cast<double>(part) / static_cast<double>(whole), is_share});
  };
  const auto add_hit_rate = [&](std::string_view key, std::string_view label, Counter hits) {
    add(key, label, counters[hits], counters[hits] + counters[hits + 1]);
  };
  add("lane_use", "Active lanes", counters[ThreadInstructions], counters[WarpInstructions] * warp_width);
  add("global_load_efficiency", "Loaded bytes that are used", counters[GlobalLoadBytesUsed],
      counters[GlobalLoadBytes]);
  add("global_store_efficiency", "Stored bytes that are used", counters[GlobalStoreBytesUsed],
      counters[GlobalStoreBytes]);
  add_hit_rate("constant_cache_hit_rate", "Constant cache hit rate", ConstantCacheHits);
  add_hit_rate("texture_cache_hit_rate", "Texture cache hit rate", TextureCacheHits);
  add_hit_rate("l1_hit_rate", "L1 hit rate", L1Hits);
  add_hit_rate("middle_cache_hit_rate", "Middle cache hit rate", MiddleCacheHits);
  add_hit_rate("l2_hit_rate", "L2 hit rate", L2Hits);
  add_hit_rate("l3_hit_rate", "L3 hit rate", L3Hits);
  add("arithmetic_intensity", "Float operations for each DRAM byte", counters[FloatOperations],
      counters[DramReadBytes] + counters[DramWriteBytes], false);
  return ratios;
}

}  // namespace warpwalk
