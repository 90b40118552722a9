source: ../kernels/patterns.cu
kernel: sum_by_atomics
grid: 512
block: 256
args:
  total: {type: f32, count: 1}
  in: {type: f32, count: 131072, fill: {random: 10, seed: 291}}
