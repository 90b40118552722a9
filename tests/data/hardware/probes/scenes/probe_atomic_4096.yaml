source: ../kernels/probes.cu
kernel: atomic_at
grid: 1024
block: 256
args:
  bins: {type: u32, count: 4096}
  where: {type: i32, count: 262144, fill: {random: 4096, seed: 106}}
  spacing: 1
  lanes: 32
