// A GPU described as data. No code branches on a card's name.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/types.h"

namespace warpwalk {

enum class Vendor : std::uint8_t { Nvidia, Amd, Apple };

// What a kernel may need and a chip may lack.
enum class Feature : std::uint8_t {
  GlobalAtomics,
  SharedAtomics,
  GlobalAtomics64,  // Add, exchange and compare-and-swap.
  SharedAtomics64,
  ExtendedAtomics64,  // And, or, xor, min and max.
  FloatAtomicAdd,
  DoubleAtomicAdd,
  Vote,
  Ballot,
  Shuffle,
  Doubles,
  MatrixOperations,
  // Each of these is a switch in Supports, with a source of its own.
  MappedMemory,
  UnifiedAddressing,
  ManagedMemory,
  SystemCalls,
  AsyncCopies,
  AsyncBarriers,
  BulkCopies,
  BlockClusters,
  WarpgroupMatrices,
};

struct Supports {
  bool mapped_memory = true, unified_addressing = true, managed_memory = true;
  bool system_calls = true;  // printf and malloc in a kernel.
  bool async_copies = true, async_barriers = false, bulk_copies = false, block_clusters = false;
  bool warpgroup_matrices = false;
};

// How a lane can do two FP32 operations in one turn. The model issues one.
enum class PairedFloats : std::uint8_t { None, Packed, DualIssue };

// Lane counts are for the whole multiprocessor; its schedulers share them evenly.
struct MultiprocessorSpec {
  std::uint32_t schedulers = 0;
  std::uint32_t warp_width = 0;
  std::uint32_t issue_interval = 1;  // Cycles between one scheduler's issues: 4 on G80 and GCN.
  std::uint32_t issue_width = 1;     // Instructions that a scheduler may issue at once.
  std::uint32_t fp32_lanes = 0, int_lanes = 0, fp64_lanes = 0, special_lanes = 0, load_store_lanes = 0;
  std::uint32_t tensor_units = 0, texture_units = 4;
  std::uint32_t scalar_units = 0;  // They take the integer work that is the same for a whole warp.
  PairedFloats paired_floats = PairedFloats::None;
  bool separate_int_lanes = false;  // Otherwise integer instructions occupy the FP32 lanes.
  bool independent_thread_scheduling = false;
  bool warps_take_turns = false;   // Otherwise a block's oldest ready warp always goes first.
  bool folds_instructions = true;  // Copies and address arithmetic take no issue slot, as in machine code.
};

// Cycles from issue to first use, in a dependent chain on an idle chip.
struct Latencies {
  std::uint32_t alu = 0, fp64 = 0, special = 0, branch = 0, shuffle = 0, barrier = 0, shared = 0,
                shared_atomic = 0;
  std::uint32_t condition = 4;   // From a comparison to the branch that it decides.
  std::uint32_t divergence = 0;  // What it takes a warp to split and to join again, beyond the jumps.
  std::uint32_t arrival = 0;     // A barrier counts one warp in this time.
  std::uint32_t swap_loop = 0;   // One try of a shared atomic that no adder serves; 0 if all are served.
  std::uint32_t index = 20;      // Reading threadIdx or blockIdx.
  std::uint32_t texture = 60;    // Addressing and filtering, on top of the cache's own time.
  std::uint32_t remote = 180;    // Of the shared memory of another block in the cluster.
  std::uint32_t cluster_barrier = 750;  // With its fence.
  std::uint32_t warpgroup = 60;         // What a `wgmma` takes beyond its turns of the tensor core.
};

struct DispatchSpec {
  double blocks_per_cycle = 0.5;           // For the whole chip.
  std::uint32_t block_cycles = 100;        // From a block's placement to its first instruction.
  std::uint32_t first_block_cycles = 500;  // The same while the instruction and constant caches are cold.
  std::uint32_t first_block_gap = 0;       // Multiprocessors get their first instructions one after another.
  std::uint32_t fetch_cycles = 0;          // The wait for each further 128 instructions, the first time.
  bool deals_to_dies = false;              // Block n always goes to die n, modulo the dies.
};

struct CacheSpec {
  std::string name;
  std::uint64_t bytes = 0;  // Of one instance; 0 where the chip has no such cache.
  std::uint32_t line_bytes = 128;
  std::uint32_t sector_bytes = 32;    // What a miss fetches.
  std::uint32_t latency = 0;          // The whole time of a load that hits here.
  std::uint32_t bytes_per_cycle = 0;  // Of one instance.
  std::uint32_t shared_by = 1;        // Multiprocessors for each instance; 0 for the whole chip.
};

struct MemorySpec {
  CacheSpec l1, constant, texture;  // A texture cache of 0 bytes means that the L1 serves textures.
  CacheSpec middle, l2, l3;
  bool l1_caches_global = true;
  bool l2_caches_global = true;  // Before Fermi it serves only textures.
  // Unless 0, shared memory and the L1 split this pool; `l1.bytes` is what the default carve-out leaves.
  std::uint32_t pool_bytes = 0;
  std::vector<std::uint32_t> carve_outs;  // The sizes that shared memory may take.
  std::uint32_t carve_out = 0;  // The one in force; 0 lets each launch take the least that it needs.
  std::uint32_t port_bytes_per_cycle = 0;  // Into one multiprocessor from the rest of the chip.
  // Requests cross the chip in packets of 32 bytes: one for each line that a load misses, one for each 32
  // bytes of a store, and one more for a store that leaves gaps. The most in a cycle, or 0 for no limit.
  std::uint32_t packets_per_cycle = 0;
  std::uint32_t lines_per_cycle = 4;  // Looked up by one load/store unit.
  std::uint32_t l2_copies = 1;        // A partitioned L2 keeps a line in each part that uses it.
  std::uint32_t far_latency = 0;      // What an atomic adds if its line belongs to another part.
  std::uint32_t merged_store_lines =
      0;  // A store of so few lines joins the warp's last, to the same sectors.
  std::uint32_t constant_fetch_bytes =
      0;  // A miss in the constant cache brings this much, if more than it wants.
  std::uint32_t atomic_adders = 1024;
  std::uint32_t atomic_unit_bytes = 128;  // Atomics within one such stretch queue for the same adder.
  double atomic_cycles = 2;               // For each turn of that adder.
  std::uint32_t atomic_backlog = 0;       // Cycles of an adder's work that the chip's queues can hold.
  // The compiler sums a warp's integers first if they go to one address.
  bool merges_uniform_atomics = false;
};

struct DramSpec {
  std::string kind;
  std::uint64_t bytes = 0;
  double gigabytes_per_second = 0;
  std::uint32_t bus_bits = 512;
  std::uint32_t latency = 0;
  double efficiency = 0.9;  // The share of the peak that a stream of accesses gets.
  std::uint32_t burst_bytes = 32;
  std::uint32_t channels = 1;         // Each has its own queue, and an equal share of the bandwidth.
  std::uint32_t channel_bytes = 512;  // So many neighbouring bytes belong to one.
  double latency_spread = 0;          // By address, the latency lies within this share of its mean.
  bool ecc = false;
  double ecc_bandwidth_cost = 0;  // The share of the bandwidth that check bits take while ECC is on.
};

struct FloatSpec {
  bool flushes_denormals = false;  // In single precision.
  bool fused_multiply_add = true;  // In single precision; otherwise the product is truncated first.
  bool demotes_doubles = false;  // Without Feature::Doubles: compute in single precision rather than refuse.
};

struct LaunchLimits {
  std::uint32_t threads_per_block = 0;
  Dim3 block, grid;
  std::uint32_t registers_per_thread = 0;
  std::uint32_t shared_bytes_per_block = 0;  // Static and dynamic together.
  std::uint32_t local_bytes_per_thread = 0;
  std::uint32_t constant_bytes = 0;
};

enum class RegisterAllocation : std::uint8_t { PerWarp, PerBlock };

// What one multiprocessor can hold at once, and the units in which it is handed out.
struct OccupancyRule {
  std::uint32_t warp_slots = 0, block_slots = 0;
  bool one_warp_blocks_take_slots = true;  // On AMD the slots are barriers, which a lone warp does without.
  std::uint32_t registers = 0;             // Of 32 bits.
  RegisterAllocation register_allocation = RegisterAllocation::PerWarp;
  std::uint32_t register_unit = 1;  // What a warp, or a block, takes is a multiple of this.
  std::uint32_t warp_granularity = 1;
  std::uint32_t shared_bytes = 0;  // With the largest carve-out.
  std::uint32_t shared_unit = 1;
  std::uint32_t shared_reserved = 0;  // Added to each block's own.
  bool parameters_in_shared = false;
};

enum class CoalescingKind : std::uint8_t {
  Strict,     // A half-warp must read an aligned run in lane order, or each lane pays for itself.
  Shrinking,  // A half-warp pays for each segment that it touches, halved while a half is unused.
  Segments,   // One transaction for each distinct aligned line or sector.
};

struct CoalescingRule {
  CoalescingKind kind = CoalescingKind::Segments;
  // Powers of two. Under the half-warp rules these are the smallest transaction. Atomics count as stores.
  std::uint32_t load_bytes = 32, store_bytes = 32;
  bool splits_wide_words = false;  // Segments: 8-byte words go by half-warp, 16-byte words by quarter.
};

// What the banks do with words of 8 and 16 bytes.
enum class WideAccess : std::uint8_t {
  WordByWord,     // Each 32-bit part is an access of its own.
  SmallerGroups,  // Half or a quarter as many lanes are served together.
  SameGroups,
};

struct BankRule {
  std::uint32_t count = 32;            // A power of two, at most 64.
  std::uint32_t width_bytes = 4;       // What one bank delivers in a pass.
  std::uint32_t interleave_bytes = 4;  // The next bank starts this many bytes on.
  std::uint32_t group_lanes = 32;      // Served together, for words of up to 4 bytes.
  std::uint32_t cycles_per_pass = 1;
  bool broadcasts_every_word = true;  // Otherwise only one word of a pass can go to several lanes.
  WideAccess wide = WideAccess::SmallerGroups;
  bool paired_loads_merge = false;       // A wide load's groups double where lanes read in pairs.
  bool extra_pass_for_16_bytes = false;  // For each group.
  bool counts_increments = false;        // Lanes that add 1 to the same word need only one pass.
  bool crossed_16_byte_loads = false;    // AMD serves lanes 0-3 with 20-23, 4-7 with 16-19, and so on.
};

struct HostLink {
  std::string kind;
  double gigabytes_per_second = 0;  // Each way.
  double efficiency = 0.76;         // The share of that which a copy gets.
  double duplex_share = 1;          // The share of that again, while another goes the other way.
  // The CPU moves pageable memory through a pinned buffer, and reads it more slowly if it outgrows its cache.
  double staging_gigabytes_per_second = 11.5, uncached_gigabytes_per_second = 6.4;
  std::uint64_t cpu_cache_bytes = 8 << 20;
  double latency_microseconds = 0;  // Before the first byte of a copy arrives.
  double launch_microseconds = 0;   // From the host's call to the first block.
  std::uint32_t copy_engines = 0;   // With none, a copy and a kernel cannot overlap.
  std::uint32_t concurrent_kernels = 1;
  bool unified_memory = false;  // The host and the GPU use the same DRAM.
};

enum class FloorLayout : std::uint8_t {
  Stacked,  // The multiprocessors, with each level of memory under them.
  Central,  // Two rows of clusters with a cache between them, and memory on either side.
};

// What only the pictures of a chip need.
struct FloorSpec {
  FloorLayout layout = FloorLayout::Stacked;
  std::uint32_t cluster_places = 0;  // Multiprocessors built in each cluster, where some are switched off.
  std::uint32_t spare_clusters = 0;  // Built, and switched off whole.
  std::uint32_t l2_parts = 1, l3_parts = 1;
  std::uint32_t memory_packages = 0, spare_packages = 0;
  bool stacked_memory = false;
  std::uint32_t cpu_cores = 0;  // On the same die.
  std::string die_name = "die", l3_part_name, dispatcher_name;
  std::string partition_name;  // Of a scheduler's lanes, where the vendor names those and not the scheduler.
  bool one_scheduler = false;  // It visits the partitions in turn.
  bool shared_load_store = false;                        // One unit serves every partition.
  bool own_fp64_lanes = true, own_special_lanes = true;  // Otherwise that work runs on the FP32 lanes.
  bool stores_on_demand = false;  // Registers, shared memory and the L1 are handed out from one store.
};

// Where the figure at `field`, a path such as "dram.latency", came from.
struct Provenance {
  std::string field;
  std::string source;  // A key of presets/sources.yaml, or one of the three below.
};
inline constexpr std::string_view kEstimate = "estimate", kMadeUp = "made-up", kUserSource = "user";

struct Preset {
  std::string id, name;
  Vendor vendor = Vendor::Nvidia;
  std::string family, chip;
  std::string compute_capability;  // Or the vendor's nearest thing: "gfx942", "Apple9".
  std::string summary;             // One sentence on what sets it apart.
  std::uint32_t year = 0;
  std::uint32_t million_transistors = 0;
  bool made_up = false;
  bool pairs_compute_units = false;  // RDNA: each multiprocessor here is two of AMD's compute units.
  std::uint32_t clock_mhz = 0;
  std::uint32_t multiprocessors = 0;
  std::uint32_t clusters = 1;    // Groups of multiprocessors on the floor plan, in all.
  std::string cluster_name;      // "TPC", "GPC", "shader engine".
  std::uint32_t group_size = 1;  // Multiprocessors in each part of a cluster.
  std::string group_name;        // "TPC", "shader array".
  std::uint32_t dies = 1;
  FloorSpec floor;
  MultiprocessorSpec multiprocessor;
  LaunchLimits limits;
  OccupancyRule occupancy;
  CoalescingRule coalescing;
  BankRule banks;
  DispatchSpec dispatch;
  Latencies latency;
  MemorySpec memory;
  DramSpec dram;
  HostLink host;
  FloatSpec floats;
  std::vector<Feature> features;
  Supports supports;
  std::vector<Provenance> provenance;

  [[nodiscard]] bool has(Feature feature) const;
  // What vendors count as cores: the FP32 lanes of the whole card.
  [[nodiscard]] std::uint32_t cores() const { return multiprocessors * multiprocessor.fp32_lanes; }
  // A field that no file states holds its default, which counts as an estimate.
  [[nodiscard]] std::string_view source_of(std::string_view field) const;
  void set_source(std::string_view field, std::string_view source);
};

}  // namespace warpwalk
