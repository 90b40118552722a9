source: ../kernels/probes.cu
kernel: atomic_at
grid: 1024
block: 256
args:
  bins: {type: u32, count: 32}
  where: {type: i32, count: 262144, fill: {random: 32, seed: 102}}
  spacing: 1
  lanes: 32
