format: 1
extends: families/nvidia-modern.yaml
name: GeForce RTX 3090
summary: Ampere's gaming chip doubles the FP32 lanes of an SM, and half of them also do the integer work.
source: tpu
family: Ampere
chip: GA102
compute_capability: "8.6"
year: 2020
million_transistors: 28300
clock_mhz: 1695
multiprocessors: 82
clusters: {value: 7, source: estimate}
floor: {source: estimate, memory_packages: 12, cluster_places: 12}
multiprocessor:
  fp32_lanes: 128
  int_lanes: {value: 64, source: estimate}
  fp64_lanes: 2
  load_store_lanes: {value: 16, source: estimate}
  tensor_units: 4
limits.shared_bytes_per_block: {value: 99 KiB, source: estimate}
occupancy:
  source: occ
  warp_slots: {value: 48, source: tpu}
  block_slots: 16
  shared_bytes: 100 KiB
  shared_unit: 128
  shared_reserved: {value: 1024, source: tune}
latency: {source: estimate, fp64: 48, shared: 23}
memory:
  l1: {bytes: 128 KiB, latency: {value: 33, source: estimate}}
  pool_bytes: 128 KiB
  carve_outs: {value: [0, 8 KiB, 16 KiB, 32 KiB, 64 KiB, 100 KiB], source: occ}
  l2: {source: estimate, bytes: {value: 6 MiB, source: tpu}, latency: 220, bytes_per_cycle: 1536}
dram:
  kind: GDDR6X
  bytes: 24 GiB
  gigabytes_per_second: 936.2
  bus_bits: 384
  latency: {value: 480, source: estimate}
  ecc: {value: false, source: ecc}
host: {kind: PCIe 4.0 x16, gigabytes_per_second: {value: 32, source: estimate}}
latency.swap_loop: {value: 80, source: estimate}
banks.counts_increments: {value: true, source: sass}
