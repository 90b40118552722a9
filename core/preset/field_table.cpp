// One row for each field of a preset. A new row is all it takes to read, check, list, sweep and save one.
#include "core/preset/fields.h"

namespace warpwalk {
namespace {

template <class T>
FieldSlot slot_of(T& member) {
  if constexpr (std::is_enum_v<T>) {
    static_assert(sizeof(T) == 1);
    return ChoiceSlot{reinterpret_cast<std::uint8_t*>(&member)};
  } else {
    return &member;
  }
}

constexpr double kKiB = 1024, kMiB = 1024 * kKiB, kGiB = 1024 * kMiB;
constexpr double kLongest = 100'000;  // Cycles.
constexpr bool kPowerOfTwo = true;

// clang-format off
#define FIELD(member) #member, [](Preset& preset) { return slot_of(preset.member); }
#define CHOICES(names) "", 0, 0, false, names
#define CACHE_FIELDS(cache, title)                                                           \
  {FIELD(memory.cache.name), title ": name"},                                                \
  {FIELD(memory.cache.bytes), title ": size", "bytes", 0, kGiB},                             \
  {FIELD(memory.cache.line_bytes), title ": line", "bytes", 32, 256, kPowerOfTwo},           \
  {FIELD(memory.cache.sector_bytes), title ": sector", "bytes", 32, 256, kPowerOfTwo},       \
  {FIELD(memory.cache.latency), title ": latency", "cycles", 0, kLongest},                   \
  {FIELD(memory.cache.bytes_per_cycle), title ": bandwidth", "bytes a cycle", 0, 1'000'000}, \
  {FIELD(memory.cache.shared_by), title ": SMs for each (0 for all)", "", 0, 1024}

constexpr Field kFields[] = {
    {FIELD(name), "Name"},
    {FIELD(summary), "Summary"},
    {FIELD(vendor), "Vendor", CHOICES("nvidia amd apple")},
    {FIELD(family), "Family"},
    {FIELD(chip), "Chip"},
    {FIELD(compute_capability), "Compute capability"},
    {FIELD(made_up), "Made up"},
    {FIELD(year), "Year", "", 0, 9999},
    {FIELD(million_transistors), "Transistors", "million", 0, 100'000'000},
    {FIELD(clock_mhz), "Clock", "MHz", 1, 20'000},
    {FIELD(multiprocessors), "SMs", "", 1, 1024},
    {FIELD(pairs_compute_units), "Each is a pair of compute units"},
    {FIELD(clusters), "Clusters of SMs", "", 1, 1024},
    {FIELD(cluster_name), "A cluster's name"},
    {FIELD(group_size), "SMs in each part of a cluster", "", 1, 64},
    {FIELD(group_name), "Such a part's name"},
    {FIELD(dies), "Dies", "", 1, 64},
    {FIELD(features), "Features"},

    {FIELD(supports.mapped_memory), "Mapped host memory"},
    {FIELD(supports.unified_addressing), "Unified addressing"},
    {FIELD(supports.managed_memory), "Managed memory"},
    {FIELD(supports.system_calls), "`printf` and `malloc` in kernels"},
    {FIELD(supports.async_copies), "Asynchronous copies"},
    {FIELD(supports.async_barriers), "Asynchronous barriers"},
    {FIELD(supports.bulk_copies), "Bulk copies"},
    {FIELD(supports.block_clusters), "Block clusters"},
    {FIELD(supports.warpgroup_matrices), "`wgmma`"},

    {FIELD(floor.layout), "Layout", CHOICES("stacked central")},
    {FIELD(floor.cluster_places), "SMs built in a cluster (0 if all work)", "", 0, 256},
    {FIELD(floor.spare_clusters), "Clusters switched off", "", 0, 16},
    {FIELD(floor.l2_parts), "Parts of the L2", "", 1, 16},
    {FIELD(floor.l3_parts), "Parts of the L3", "", 1, 16},
    {FIELD(floor.memory_packages), "Memory chips or stacks", "", 0, 32},
    {FIELD(floor.spare_packages), "Unused places for them", "", 0, 8},
    {FIELD(floor.stacked_memory), "The memory is stacked"},
    {FIELD(floor.cpu_cores), "CPU cores on the die", "", 0, 64},
    {FIELD(floor.die_name), "A die's name"},
    {FIELD(floor.l3_part_name), "The name of a part of the L3"},
    {FIELD(floor.dispatcher_name), "The dispatcher's name"},
    {FIELD(floor.partition_name), "The name of a scheduler's lanes"},
    {FIELD(floor.one_scheduler), "One scheduler visits every partition"},
    {FIELD(floor.shared_load_store), "The partitions share a load/store unit"},
    {FIELD(floor.own_fp64_lanes), "FP64 lanes are separate"},
    {FIELD(floor.own_special_lanes), "Special-function lanes are separate"},
    {FIELD(floor.stores_on_demand), "An SM's stores are handed out on demand"},

    {FIELD(multiprocessor.schedulers), "Warp schedulers", "", 1, 8},
    {FIELD(multiprocessor.warp_width), "Warp width", "lanes", 4, 64, kPowerOfTwo},
    {FIELD(multiprocessor.issue_interval), "Time between issues", "cycles", 1, 64},
    {FIELD(multiprocessor.issue_width), "Instructions issued at once", "", 1, 4},
    {FIELD(multiprocessor.fp32_lanes), "FP32 lanes", "", 1, 1024},
    {FIELD(multiprocessor.int_lanes), "Integer lanes", "", 1, 1024},
    {FIELD(multiprocessor.separate_int_lanes), "Integer lanes are separate"},
    {FIELD(multiprocessor.fp64_lanes), "FP64 lanes", "", 0, 1024},
    {FIELD(multiprocessor.special_lanes), "Special-function lanes", "", 1, 1024},
    {FIELD(multiprocessor.load_store_lanes), "Load/store lanes", "", 1, 1024},
    {FIELD(multiprocessor.tensor_units), "Tensor cores", "", 0, 64},
    {FIELD(multiprocessor.texture_units), "Texture units", "", 0, 64},
    {FIELD(multiprocessor.scalar_units), "Scalar units", "", 0, 8},
    {FIELD(multiprocessor.paired_floats), "Two FP32 operations at once", CHOICES("none packed dual_issue")},
    {FIELD(multiprocessor.independent_thread_scheduling), "Independent thread scheduling"},
    {FIELD(multiprocessor.warps_take_turns), "A block's warps take turns"},
    {FIELD(multiprocessor.folds_instructions), "Copies and address arithmetic are free"},

    {FIELD(dispatch.blocks_per_cycle), "Blocks dispatched", "a cycle", 0.001, 64},
    {FIELD(dispatch.block_cycles), "Time to start a block", "cycles", 1, kLongest},
    {FIELD(dispatch.first_block_cycles), "Time to start an SM's first block", "cycles", 0, kLongest},
    {FIELD(dispatch.first_block_gap), "Time from one SM's start to the next", "cycles", 0, 1000},
    {FIELD(dispatch.fetch_cycles), "Wait for 128 new instructions", "cycles", 0, kLongest},
    {FIELD(dispatch.deals_to_dies), "Blocks are dealt to the dies in turn"},

    {FIELD(limits.threads_per_block), "Threads in a block", "", 1, 4096},
    {FIELD(limits.block.x), "Block size in x", "", 1, 4096},
    {FIELD(limits.block.y), "Block size in y", "", 1, 4096},
    {FIELD(limits.block.z), "Block size in z", "", 1, 4096},
    {FIELD(limits.grid.x), "Grid size in x", "", 1, 2'147'483'647},
    {FIELD(limits.grid.y), "Grid size in y", "", 1, 65'535},
    {FIELD(limits.grid.z), "Grid size in z", "", 1, 65'535},
    {FIELD(limits.registers_per_thread), "Registers for a thread", "", 1, 4096},
    {FIELD(limits.shared_bytes_per_block), "Shared memory for a block", "bytes", 0, 4 * kMiB},
    {FIELD(limits.local_bytes_per_thread), "Local memory for a thread", "bytes", 0, kMiB},
    {FIELD(limits.constant_bytes), "Constant memory", "bytes", 0, 16 * kMiB},

    {FIELD(occupancy.warp_slots), "Warp slots", "", 1, 128},
    {FIELD(occupancy.block_slots), "Block slots", "", 1, 128},
    {FIELD(occupancy.one_warp_blocks_take_slots), "One-warp blocks take a slot"},
    {FIELD(occupancy.registers), "Registers in an SM", "", 256, kMiB},
    {FIELD(occupancy.register_allocation), "Registers are handed out", CHOICES("per_warp per_block")},
    {FIELD(occupancy.register_unit), "Register allocation unit", "", 1, 4096},
    {FIELD(occupancy.warp_granularity), "Warp allocation granularity", "", 1, 16},
    {FIELD(occupancy.shared_bytes), "Shared memory in an SM", "bytes", 0, 4 * kMiB},
    {FIELD(occupancy.shared_unit), "Shared memory allocation unit", "bytes", 1, 4096},
    {FIELD(occupancy.shared_reserved), "Shared memory reserved for a block", "bytes", 0, 64 * kKiB},
    {FIELD(occupancy.parameters_in_shared), "Arguments take shared memory"},

    {FIELD(coalescing.kind), "Coalescing rule", CHOICES("strict shrinking segments")},
    {FIELD(coalescing.load_bytes), "Smallest load transaction", "bytes", 32, 256, kPowerOfTwo},
    {FIELD(coalescing.store_bytes), "Smallest store transaction", "bytes", 32, 256, kPowerOfTwo},
    {FIELD(coalescing.splits_wide_words), "Wide words split the warp"},

    {FIELD(banks.count), "Banks", "", 4, 64, kPowerOfTwo},
    {FIELD(banks.width_bytes), "Bank width", "bytes", 4, 16, kPowerOfTwo},
    {FIELD(banks.interleave_bytes), "Step from bank to bank", "bytes", 4, 16, kPowerOfTwo},
    {FIELD(banks.group_lanes), "Lanes served together", "", 4, 64, kPowerOfTwo},
    {FIELD(banks.cycles_per_pass), "Time for a pass", "cycles", 1, 64},
    {FIELD(banks.broadcasts_every_word), "Every word can be broadcast"},
    {FIELD(banks.wide), "Wide words go", CHOICES("word_by_word smaller_groups same_groups")},
    {FIELD(banks.paired_loads_merge), "Wide loads in pairs merge"},
    {FIELD(banks.extra_pass_for_16_bytes), "16-byte words take an extra pass"},
    {FIELD(banks.counts_increments), "Atomics that add 1 share a pass"},
    {FIELD(banks.crossed_16_byte_loads), "16-byte loads use crossed groups"},

    {FIELD(latency.alu), "Arithmetic latency", "cycles", 1, 1000},
    {FIELD(latency.fp64), "FP64 latency", "cycles", 1, 1000},
    {FIELD(latency.special), "Special-function latency", "cycles", 1, 1000},
    {FIELD(latency.branch), "Branch latency", "cycles", 1, 1000},
    {FIELD(latency.shuffle), "Shuffle latency", "cycles", 1, 1000},
    {FIELD(latency.barrier), "Barrier latency", "cycles", 1, 1000},
    {FIELD(latency.shared), "Shared memory latency", "cycles", 1, 1000},
    {FIELD(latency.shared_atomic), "Shared memory atomic latency", "cycles", 1, 1000},
    {FIELD(latency.condition), "Time from a comparison to its branch", "cycles", 1, 1000},
    {FIELD(latency.divergence), "Time for a warp to split and join", "cycles", 0, 1000},
    {FIELD(latency.arrival), "Time for a barrier to count a warp", "cycles", 0, 1000},
    {FIELD(latency.swap_loop), "One try of a shared memory atomic on floats (0 if it has an adder)", "cycles", 0, 1000},
    {FIELD(latency.index), "Time to read a thread's index", "cycles", 1, 1000},
    {FIELD(latency.texture), "Texture unit latency", "cycles", 0, 1000},
    {FIELD(latency.remote), "Latency of another block's shared memory", "cycles", 1, 10'000},
    {FIELD(latency.cluster_barrier), "Cluster barrier latency", "cycles", 1, 10'000},
    {FIELD(latency.warpgroup), "`wgmma` latency", "cycles", 1, 1000},

    CACHE_FIELDS(l1, "L1 cache"),
    {FIELD(memory.l1_caches_global), "The L1 caches global memory"},
    {FIELD(memory.pool_bytes), "Pool of L1 and shared memory", "bytes", 0, 16 * kMiB},
    {FIELD(memory.carve_outs), "Carve-outs", "bytes", 0, 4 * kMiB},
    {FIELD(memory.carve_out), "Carve-out in force (0 for automatic)", "bytes", 0, 4 * kMiB},
    CACHE_FIELDS(constant, "Constant cache"),
    CACHE_FIELDS(texture, "Texture cache"),
    CACHE_FIELDS(middle, "Middle cache"),
    CACHE_FIELDS(l2, "L2 cache"),
    {FIELD(memory.l2_caches_global), "The L2 caches global memory"},
    CACHE_FIELDS(l3, "L3 cache"),
    {FIELD(memory.port_bytes_per_cycle), "An SM's port to the chip", "bytes a cycle", 1, 4096},
    {FIELD(memory.packets_per_cycle), "Packets that cross the chip (0 for no limit)", "a cycle", 0, 4096},
    {FIELD(memory.lines_per_cycle), "Lines looked up by an SM", "a cycle", 1, 64},
    {FIELD(memory.l2_copies), "Copies of a line in the L2", "", 1, 16},
    {FIELD(memory.far_latency), "Time for an atomic to reach another part of the L2", "cycles", 0, kLongest},
    {FIELD(memory.merged_store_lines), "Lines in which a warp's stores can merge", "", 0, 64},
    {FIELD(memory.constant_fetch_bytes), "Constants fetched after a miss", "bytes", 0, 4096},
    {FIELD(memory.atomic_adders), "Adders for atomics", "", 1, 4096},
    {FIELD(memory.merges_uniform_atomics), "A warp's atomics on one address merge"},
    {FIELD(memory.atomic_backlog), "Atomics that the queues can hold", "cycles", 0, kLongest},
    {FIELD(memory.atomic_unit_bytes), "Atomics queue together within", "bytes", 32, 4096, kPowerOfTwo},
    {FIELD(memory.atomic_cycles), "Time for an atomic's turn", "cycles", 0, 10'000},

    {FIELD(dram.kind), "DRAM kind"},
    {FIELD(dram.bytes), "DRAM size", "bytes", kMiB, 4096 * kGiB},
    {FIELD(dram.gigabytes_per_second), "DRAM bandwidth", "GB/s", 0.1, 100'000},
    {FIELD(dram.bus_bits), "DRAM bus", "bits", 8, 65'536},
    {FIELD(dram.latency), "DRAM latency", "cycles", 1, kLongest},
    {FIELD(dram.efficiency), "Share of the peak bandwidth reached", "", 0.01, 1},
    {FIELD(dram.latency_spread), "Spread of the DRAM latency", "", 0, 0.9},
    {FIELD(dram.burst_bytes), "Smallest DRAM read", "bytes", 32, 256, kPowerOfTwo},
    {FIELD(dram.channels), "DRAM channels", "", 1, 1024},
    {FIELD(dram.channel_bytes), "Step from channel to channel", "bytes", 256, 64 * kKiB, kPowerOfTwo},
    {FIELD(dram.ecc), "ECC"},
    {FIELD(dram.ecc_bandwidth_cost), "Share of the bandwidth that ECC takes", "", 0, 0.9},

    {FIELD(host.kind), "Host link"},
    {FIELD(host.gigabytes_per_second), "Host link bandwidth", "GB/s", 0.1, 100'000},
    {FIELD(host.efficiency), "Share of the link that a copy gets", "", 0.01, 1},
    {FIELD(host.duplex_share), "Share of that with copies both ways", "", 0.5, 1},
    {FIELD(host.staging_gigabytes_per_second), "Staging of pageable memory", "GB/s", 0.1, 100'000},
    {FIELD(host.uncached_gigabytes_per_second), "The same from beyond the CPU's cache", "GB/s", 0.1, 100'000},
    {FIELD(host.cpu_cache_bytes), "The CPU's cache", "bytes", 0, 4 * kGiB},
    {FIELD(host.latency_microseconds), "Copy latency", "µs", 0, 100'000},
    {FIELD(host.launch_microseconds), "Launch overhead", "µs", 0, 100'000},
    {FIELD(host.copy_engines), "Copy engines", "", 0, 16},
    {FIELD(host.concurrent_kernels), "Kernels at once", "", 1, 1024},
    {FIELD(host.unified_memory), "One memory for CPU and GPU"},

    {FIELD(floats.flushes_denormals), "Flushes denormals"},
    {FIELD(floats.fused_multiply_add), "Fused multiply-add"},
    {FIELD(floats.demotes_doubles), "Demotes doubles"},
};
// clang-format on

#undef CACHE_FIELDS
#undef CHOICES
#undef FIELD

}  // namespace

std::span<const Field> preset_fields() { return kFields; }

}  // namespace warpwalk
