format: 1
extends: families/nvidia-modern.yaml
name: GeForce RTX 4090
summary: A gaming chip with a very large L2, a high clock and almost no double precision.
source: tpu
family: Ada
chip: AD102
compute_capability: "8.9"
year: 2022
million_transistors: 76300
clock_mhz: 2520
multiprocessors: 128
clusters: {value: 11, source: wiki}
multiprocessor:
  fp32_lanes: 128
  int_lanes: {value: 64, source: ada-quoted}
  fp64_lanes: {value: 2, source: ada-quoted}
  special_lanes: {value: 16, source: mb}
  load_store_lanes: {value: 16, source: ada-quoted}
  tensor_units: {value: 4, source: ada-quoted}
limits.shared_bytes_per_block: {value: 99 KiB, source: pg13}
occupancy:
  source: occ
  warp_slots: {value: 48, source: pg13}
  block_slots: 24
  shared_bytes: 100 KiB
  shared_unit: 128
  shared_reserved: {value: 1024, source: tune-quoted}
latency:
  fp64: {value: 48, source: estimate}
  shared: {value: 30, source: luo-quoted}
memory:
  l1: {bytes: {value: 128 KiB, source: pg13}, latency: {value: 43, source: luo-quoted}}
  pool_bytes: {value: 128 KiB, source: pg13}
  carve_outs: {value: [0, 8 KiB, 16 KiB, 32 KiB, 64 KiB, 100 KiB], source: occ}
  l2: {bytes: 72 MiB, latency: {value: 273, source: luo-quoted}, bytes_per_cycle: {value: 2048, source: estimate}}
dram:
  source: wiki
  kind: GDDR6X
  bytes: 24 GiB
  gigabytes_per_second: 1008
  latency: {value: 542, source: luo-quoted}
  ecc: {value: false, source: ecc}
  ecc_bandwidth_cost: {value: 0.0625, source: estimate}
host: {kind: {value: PCIe 4.0 x16, source: tpu}, gigabytes_per_second: {value: 32, source: estimate}}
dram.bus_bits: {value: 384, source: tpu}
floor: {source: estimate, memory_packages: 12, cluster_places: {value: 12, source: ada-quoted}, spare_clusters: 1}
group_size: {value: 2, source: ada-quoted}
latency.swap_loop: {value: 80, source: estimate}
banks.counts_increments: {value: true, source: sass}
