format: 1
extends: families/nvidia-modern.yaml
name: A100
summary: Ampere's data-centre chip, with a 40 MiB L2 and up to 164 KiB of shared memory in each SM.
source: tpu
family: Ampere
chip: GA100
compute_capability: "8.0"
year: 2020
million_transistors: 54200
clock_mhz: 1410
multiprocessors: 108
clusters: {value: 7, source: a100-quoted}
multiprocessor:
  fp32_lanes: 64
  int_lanes: {value: 64, source: pg11}
  separate_int_lanes: {value: true, source: pg11}
  fp64_lanes: {value: 32, source: pg11}
  tensor_units: {value: 4, source: pg11}
limits.shared_bytes_per_block: {value: 163 KiB, source: pg11}
occupancy:
  source: occ
  shared_bytes: 164 KiB
  shared_unit: 128
  shared_reserved: {value: 1024, source: tune}
latency:
  shared: {value: 29, source: luo-quoted}
memory:
  l1: {bytes: {value: 192 KiB, source: pg11}, latency: {value: 38, source: luo-quoted}}
  pool_bytes: {value: 192 KiB, source: pg11}
  carve_outs: {value: [0, 8 KiB, 16 KiB, 32 KiB, 64 KiB, 100 KiB, 132 KiB, 164 KiB], source: occ}
  l2: {bytes: 40 MiB, latency: {value: 262, source: luo-quoted}, bytes_per_cycle: {value: 2560, source: estimate}}
dram:
  source: wiki
  kind: HBM2
  bytes: 40 GiB
  gigabytes_per_second: 1555
  latency: {value: 466, source: luo-quoted}
  ecc: {value: true, source: ecc}
host: {kind: {value: PCIe 4.0 x16, source: tpu}, gigabytes_per_second: {value: 32, source: estimate}}
dram.bus_bits: {value: 5120, source: tpu}
floor: {source: estimate, memory_packages: 5, cluster_places: {value: 16, source: a100-quoted}, spare_clusters: {value: 1, source: pmc}, l2_parts: {value: 2, source: luo2-quoted},
        stacked_memory: true, spare_packages: 1}
group_size: {value: 2, source: a100-quoted}
latency.swap_loop: {value: 80, source: estimate}
banks.counts_increments: {value: true, source: sass}
