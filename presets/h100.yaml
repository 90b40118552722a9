format: 1
extends: families/nvidia-modern.yaml
name: H100
summary: Hopper's data-centre chip, and the one preset that is checked against a real card.
source: tpu
family: Hopper
chip: GH100
compute_capability: "9.0"
year: 2022
million_transistors: 80000
clock_mhz: 1980
multiprocessors: 132
clusters: {value: 8, source: h100-quoted}
multiprocessor:
  fp32_lanes: 128
  int_lanes: {value: 64, source: estimate}
  separate_int_lanes: {value: true, source: estimate}
  fp64_lanes: {value: 64, source: pmc}
  special_lanes: {value: 16, source: estimate}
  warps_take_turns: {value: true, source: measured}
  tensor_units: {value: 4, source: h100-quoted}
limits.shared_bytes_per_block: {value: 227 KiB, source: pg13}
occupancy:
  source: occ
  warp_slots: {value: 64, source: pg13}
  shared_bytes: 228 KiB
  shared_unit: 128
  shared_reserved: {value: 1024, source: tune-quoted}
dispatch: {source: measured, blocks_per_cycle: 0.85, first_block_cycles: 540, first_block_gap: 3, fetch_cycles: 320}
banks: {source: measured, wide: smaller_groups, paired_loads_merge: true, counts_increments: true}
latency:
  source: measured
  alu: 4
  branch: 12
  condition: 13
  fp64: 8
  special: 17
  shuffle: 24
  barrier: 14
  arrival: 2
  divergence: 28
  swap_loop: 80
  texture: 88
  shared: 23
  shared_atomic: 32
  remote: 180
  cluster_barrier: 750
  warpgroup: 60
memory:
  l1: {bytes: {value: 256 KiB, source: pg13}, latency: {value: 32, source: rrze}}
  constant: {bytes_per_cycle: {value: 2, source: measured}, latency: {value: 28, source: measured}}
  pool_bytes: {value: 256 KiB, source: pg13}
  carve_outs: {value: [0, 8 KiB, 16 KiB, 32 KiB, 64 KiB, 100 KiB, 132 KiB, 164 KiB, 196 KiB, 228 KiB], source: occ}
  l2: {bytes: 50 MiB, latency: {value: 280, source: rrze}, bytes_per_cycle: {value: 3900, source: measured}}
  l2_copies: {value: 2, source: estimate}
  packets_per_cycle: {value: 62, source: measured}
  far_latency: {value: 200, source: estimate}
  merged_store_lines: {value: 4, source: measured}
  constant_fetch_bytes: {value: 256, source: estimate}
  atomic_adders: {value: 80, source: estimate}
  atomic_unit_bytes: {value: 512, source: estimate}
  atomic_cycles: {value: 1.4, source: measured}
  atomic_backlog: {value: 28000, source: measured}
dram:
  source: wiki
  kind: {value: HBM3, source: tpu}
  bytes: {value: 80 GiB, source: tpu}
  gigabytes_per_second: 3352
  latency: {value: 700, source: measured}
  burst_bytes: {value: 64, source: measured}
  channels: {value: 160, source: estimate}
  channel_bytes: {value: 1024, source: estimate}
  latency_spread: {value: 0.25, source: estimate}
  efficiency: {value: 0.95, source: measured}
  ecc: {value: true, source: measured}
host:
  source: measured
  kind: {value: PCIe 5.0 x16, source: tpu}
  gigabytes_per_second: {value: 63, source: estimate}
  efficiency: 0.76
  duplex_share: 0.63
  staging_gigabytes_per_second: 11.5
  uncached_gigabytes_per_second: 6.4
  latency_microseconds: 8.7
dram.bus_bits: {value: 5120, source: tpu}
floor: {source: estimate, memory_packages: 5, cluster_places: {value: 18, source: pmc}, l2_parts: {value: 2, source: luo2-quoted},
        stacked_memory: true, spare_packages: 1}
group_size: {value: 2, source: h100-quoted}
supports: {source: measured, mapped_memory: true, unified_addressing: true, managed_memory: true, system_calls: true,
           bulk_copies: true, block_clusters: true, warpgroup_matrices: true}
