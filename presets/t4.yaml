format: 1
extends: families/nvidia-modern.yaml
name: Tesla T4
summary: Turing's small server card, which free notebooks hand out, holds half as many warps in an SM as a V100.
source: tpu
family: Turing
chip: TU104
compute_capability: "7.5"
year: 2018
million_transistors: 13600
clock_mhz: 1590
multiprocessors: 40
clusters: {value: 5, source: estimate}
supports: {source: ptxas, async_copies: false, async_barriers: false}
floor: {source: estimate, memory_packages: 8, spare_clusters: 1}
multiprocessor:
  fp32_lanes: 64
  int_lanes: {value: 64, source: pg11}
  separate_int_lanes: {value: true, source: pg11}
  fp64_lanes: 2
  load_store_lanes: {value: 16, source: estimate}
  tensor_units: 8
limits.shared_bytes_per_block: 64 KiB
occupancy: {source: occ, warp_slots: {value: 32, source: tpu}, block_slots: 16, shared_bytes: 64 KiB}
latency: {source: estimate, fp64: 48, shared: 19}
memory:
  source: estimate
  l1: {bytes: {value: 64 KiB, source: tpu}, latency: 32, bytes_per_cycle: 64}
  pool_bytes: 96 KiB
  carve_outs: {value: [32 KiB, 64 KiB], source: occ}
  l2: {bytes: {value: 4 MiB, source: tpu}, latency: 188, bytes_per_cycle: 1024}
dram:
  kind: GDDR6
  bytes: 16 GiB
  gigabytes_per_second: 320
  bus_bits: 256
  latency: {value: 434, source: estimate}
  ecc: {value: true, source: ecc}
  ecc_bandwidth_cost: {value: 0.125, source: estimate}
host: {kind: PCIe 3.0 x16, gigabytes_per_second: {value: 16, source: estimate}}
latency.swap_loop: {value: 80, source: estimate}
