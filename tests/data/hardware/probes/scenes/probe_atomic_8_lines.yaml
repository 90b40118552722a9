source: ../kernels/probes.cu
kernel: atomic_at
grid: 1024
block: 256
args:
  bins: {type: u32, count: 256}
  where: {type: i32, count: 262144, fill: {random: 8, seed: 105}}
  spacing: 32
  lanes: 32
