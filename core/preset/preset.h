// A GPU described as data. No code branches on a card's name.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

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
};

// Lane counts are for the whole multiprocessor; its schedulers share them evenly.
struct MultiprocessorSpec {
  std::uint32_t schedulers = 0;
  std::uint32_t warp_width = 0;
  std::uint32_t issue_interval = 1;  // Cycles between one scheduler's issues: 4 on G80 and GCN.
  std::uint32_t issue_width = 1;     // Instructions that a scheduler may issue at once.
  std::uint32_t fp32_lanes = 0, int_lanes = 0, fp64_lanes = 0, special_lanes = 0, load_store_lanes = 0;
  std::uint32_t tensor_units = 0;
  bool separate_int_lanes = false;  // Otherwise integer instructions occupy the FP32 lanes.
  bool independent_thread_scheduling = false;
};

// Cycles from issue to first use, in a dependent chain on an idle chip.
struct Latencies {
  std::uint32_t alu = 0, fp64 = 0, special = 0, branch = 0, shuffle = 0, barrier = 0, shared = 0,
                shared_atomic = 0;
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
  // Where not 0, shared memory and the L1 split this pool, and `l1.bytes` is what the default carve-out
  // leaves.
  std::uint32_t pool_bytes = 0;
  std::vector<std::uint32_t> carve_outs;  // The sizes that shared memory may take.
  std::uint32_t carve_out = 0;  // The one in force; 0 lets each launch take the least that it needs.
  std::uint32_t port_bytes_per_cycle = 0;  // Between one multiprocessor and the rest of the chip, each way.
};

struct DramSpec {
  std::string kind;
  std::uint64_t bytes = 0;
  double gigabytes_per_second = 0;
  std::uint32_t latency = 0;
  bool ecc = false;
  double ecc_bandwidth_cost = 0;  // The share of the bandwidth that check bits take while ECC is on.
};

struct FloatSpec {
  bool flushes_denormals = false;  // In single precision.
  bool fused_multiply_add = true;  // In single precision; otherwise the product is truncated first.
  bool demotes_doubles = false;  // Without Feature::Doubles: compute in single precision rather than refuse.
};

struct Preset {
  std::string id, name;
  Vendor vendor = Vendor::Nvidia;
  std::uint32_t clock_mhz = 0;
  std::uint32_t multiprocessors = 0;
  std::uint32_t clusters = 1;  // Groups of multiprocessors on the floor plan, in all.
  std::uint32_t dies = 1;
  MultiprocessorSpec multiprocessor;
  Latencies latency;
  MemorySpec memory;
  DramSpec dram;
  FloatSpec floats;
  std::vector<Feature> features;

  [[nodiscard]] bool has(Feature feature) const;
};

}  // namespace warpwalk
