format: 1
name: Toy GPU
summary: A made-up chip, small and quick enough for a whole run to fit on a slide.
source: made-up
made_up: true
vendor: nvidia
family: made up
chip: made up
compute_capability: made up
clock_mhz: 1000
multiprocessors: 4
clusters: 1
cluster_name: cluster
features:
  source: made-up
  value: [global_atomics, shared_atomics, global_atomics_64, vote, doubles, shared_atomics_64,
          float_atomic_add, ballot, shuffle, extended_atomics_64, double_atomic_add, matrix_operations]
multiprocessor:
  schedulers: 2
  warp_width: 32
  fp32_lanes: 64
  int_lanes: 64
  fp64_lanes: 32
  special_lanes: 32
  load_store_lanes: 64
  tensor_units: 2
  texture_units: 1
  independent_thread_scheduling: true
  folds_instructions: false
dispatch: {blocks_per_cycle: 0.25, block_cycles: 6, first_block_cycles: 6}
limits:
  threads_per_block: 1024
  block: {x: 1024, y: 1024, z: 64}
  grid: {x: 2147483647, y: 65535, z: 65535}
  registers_per_thread: 255
  shared_bytes_per_block: 48 KiB
  local_bytes_per_thread: 512 KiB
  constant_bytes: 64 KiB
# Three block slots keep the picture small; 32 warp slots still let a block of 1,024 threads launch.
occupancy: {warp_slots: 32, block_slots: 3, registers: 65536, register_unit: 32, shared_bytes: 48 KiB, shared_unit: 4}
coalescing: {kind: segments, load_bytes: 32, store_bytes: 32}
banks: {count: 32, width_bytes: 4, group_lanes: 32, cycles_per_pass: 1}
latency: {alu: 4, fp64: 8, special: 8, branch: 2, shuffle: 4, barrier: 2, shared: 6, shared_atomic: 8, index: 4, texture: 4,
          remote: 16, cluster_barrier: 20, warpgroup: 8}
memory:
  l1: {name: L1, bytes: 2 KiB, latency: 8, bytes_per_cycle: 128}
  constant: {name: constant cache, bytes: 512, line_bytes: 32, latency: 6, bytes_per_cycle: 4}
  l2: {name: L2, bytes: 16 KiB, latency: 24, bytes_per_cycle: 128, shared_by: 0}
  port_bytes_per_cycle: 32
  atomic_cycles: 1
dram: {kind: DRAM, bytes: 4 GiB, gigabytes_per_second: 64, latency: 60, efficiency: 1}
host:
  kind: host link
  gigabytes_per_second: 8
  efficiency: 1
  staging_gigabytes_per_second: 8
  uncached_gigabytes_per_second: 8
  latency_microseconds: 0.2
  launch_microseconds: 0.1
  copy_engines: 2
  concurrent_kernels: 4
dram.bus_bits: 256
supports: {async_barriers: true, bulk_copies: true, block_clusters: true, warpgroup_matrices: true}
