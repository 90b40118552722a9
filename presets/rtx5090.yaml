format: 1
extends: families/nvidia-modern.yaml
name: GeForce RTX 5090
summary: Blackwell's gaming chip, with the most SMs of any NVIDIA card here.
source: tpu
family: Blackwell
chip: GB202
compute_capability: "12.0"
year: 2025
million_transistors: 92200
clock_mhz: 2407
multiprocessors: 170
clusters: {value: 11, source: wiki}
multiprocessor:
  fp32_lanes: 128
  int_lanes: {value: 128, source: estimate}
  fp64_lanes: {value: 2, source: estimate}
  special_lanes: {value: 16, source: estimate}
  load_store_lanes: {value: 16, source: estimate}
  tensor_units: {value: 4, source: estimate}
limits.shared_bytes_per_block: {value: 99 KiB, source: pg13}
occupancy:
  source: occ
  warp_slots: {value: 48, source: pg13}
  block_slots: 24
  shared_bytes: 100 KiB
  shared_unit: 128
  shared_reserved: {value: 1024, source: tune-quoted}
latency:
  alu: {value: 4, source: jar-quoted}
  fp64: {value: 48, source: estimate}
  shared: {value: 34, source: estimate}
memory:
  l1: {bytes: {value: 128 KiB, source: pg13}, latency: {value: 40, source: estimate}}
  pool_bytes: {value: 128 KiB, source: pg13}
  carve_outs: {value: [0, 8 KiB, 16 KiB, 32 KiB, 64 KiB, 100 KiB], source: occ}
  l2: {bytes: 96 MiB, latency: {value: 358, source: jar-quoted}, bytes_per_cycle: {value: 3072, source: estimate}}
dram:
  source: wiki
  kind: GDDR7
  bytes: 32 GiB
  gigabytes_per_second: 1792
  latency: {value: 877, source: jar-quoted}
  ecc: {value: false, source: ecc5090}
host: {kind: {value: PCIe 5.0 x16, source: tpu}, gigabytes_per_second: {value: 63, source: estimate}}
dram.bus_bits: {value: 512, source: tpu}
floor: {source: estimate, memory_packages: 16, cluster_places: 16, spare_clusters: 1}
supports: {source: ptxas, bulk_copies: true, block_clusters: true}
latency.swap_loop: {value: 80, source: estimate}
banks.counts_increments: {value: true, source: sass}
