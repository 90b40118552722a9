source: ../kernels/probes.cu
kernel: atomic_at
grid: 1024
block: 256
args:
  bins: {type: u32, count: 8192}
  where: {type: i32, count: 262144, fill: {random: 256, seed: 104}}
  spacing: 32
  lanes: 32
