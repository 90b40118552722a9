source: ../kernels/patterns.cu
kernel: bitonic_step
grid: 16384
block: 256
args:
  keys: {type: i32, count: 4194304, fill: {random: 100000, seed: 322}}
  gap: 4
  size: 64
