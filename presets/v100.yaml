format: 1
extends: families/nvidia-modern.yaml
name: Tesla V100
summary: Volta gives each thread its own program counter, and brings the first tensor cores.
source: tpu
family: Volta
chip: GV100
compute_capability: "7.0"
year: {value: 2017, source: wiki}
million_transistors: 21100
clock_mhz: 1530
multiprocessors: 80
clusters: {value: 6, source: estimate}
multiprocessor:
  fp32_lanes: 64
  int_lanes: {value: 64, source: pg11}
  separate_int_lanes: {value: true, source: pg11}
  fp64_lanes: {value: 32, source: pg11}
  load_store_lanes: {value: 32, source: ppt}
  tensor_units: {value: 8, source: pg11}
limits.shared_bytes_per_block: {value: 96 KiB, source: pg11}
occupancy:
  source: occ
  shared_bytes: 96 KiB
banks.paired_loads_merge: {value: true, source: wide}
latency:
  alu: {value: 4, source: pg11}
  shared: {value: 19, source: jia-quoted}
memory:
  l1: {bytes: {value: 128 KiB, source: pg11}, latency: {value: 28, source: jia-quoted}}
  pool_bytes: {value: 128 KiB, source: pg11}
  carve_outs: {value: [0, 8 KiB, 16 KiB, 32 KiB, 64 KiB, 96 KiB], source: occ}
  l2: {bytes: 6 MiB, latency: {value: 193, source: jia-quoted}, bytes_per_cycle: {value: 2048, source: estimate}}
dram:
  source: wiki
  kind: HBM2
  bytes: 16 GiB
  gigabytes_per_second: 900
  latency: {value: 375, source: jia-quoted}
  ecc: {value: true, source: ecc}
host: {kind: {value: PCIe 3.0 x16, source: tpu}, gigabytes_per_second: {value: 16, source: estimate}}
dram.bus_bits: {value: 4096, source: tpu}
floor: {source: estimate, memory_packages: 4, cluster_places: {value: 14, source: pmc}, stacked_memory: true}
supports: {source: ptxas, async_copies: false, async_barriers: false}
latency.swap_loop: {value: 80, source: estimate}
