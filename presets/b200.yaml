format: 1
extends: families/nvidia-modern.yaml
name: B200
summary: Blackwell's data-centre GPU is two dies that act as one, each with half of the L2.
source: tpu
family: Blackwell
chip: GB100
compute_capability: "10.0"
year: 2024
million_transistors: {value: 208000, source: nvnexus}
clock_mhz: 1965
multiprocessors: {value: 148, source: ccb200}
clusters: {value: 8, source: estimate}
dies: {value: 2, source: ccb200}
supports: {source: ptxas, bulk_copies: true, block_clusters: true}
floor: {source: estimate, memory_packages: 8, stacked_memory: true, cluster_places: 20, l2_parts: {value: 2, source: ccb200-quoted}}
multiprocessor:
  fp32_lanes: 128
  int_lanes: {value: 64, source: estimate}
  separate_int_lanes: {value: true, source: estimate}
  fp64_lanes: 64
  special_lanes: {value: 16, source: estimate}
  tensor_units: 4
limits.shared_bytes_per_block: {value: 227 KiB, source: estimate}
occupancy:
  source: occ
  warp_slots: {value: 64, source: estimate}
  shared_bytes: 228 KiB
  shared_unit: 128
  shared_reserved: {value: 1024, source: tune-quoted}
dispatch: {source: estimate, blocks_per_cycle: 0.85, first_block_cycles: 540}
latency: {source: estimate, shared: 23}
memory:
  source: estimate
  l1: {bytes: {value: 256 KiB, source: ccb200}, latency: {value: 39, source: ccb200-quoted}}
  pool_bytes: {value: 256 KiB, source: ccb200}
  carve_outs: {value: [0, 8 KiB, 16 KiB, 32 KiB, 64 KiB, 100 KiB, 132 KiB, 164 KiB, 196 KiB, 228 KiB], source: occ}
  l2: {bytes: {value: 126 MiB, source: ccb200-quoted}, latency: 295, bytes_per_cycle: 8192}
  l2_copies: 2
dram:
  source: nvnexus
  kind: HBM3e
  bytes: 192 GiB
  gigabytes_per_second: 8000
  bus_bits: {value: 8192, source: estimate}
  latency: {value: 800, source: estimate}
  burst_bytes: {value: 64, source: estimate}
  ecc: {value: true, source: ecc}
host: {kind: PCIe 5.0 x16, gigabytes_per_second: {value: 63, source: estimate}}
latency.swap_loop: {value: 80, source: estimate}
banks.counts_increments: {value: true, source: sass}
