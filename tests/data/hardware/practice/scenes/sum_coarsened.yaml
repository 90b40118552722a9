source: ../kernels/patterns.cu
kernel: sum_coarsened
grid: 1024
block: 256
args:
  total: {type: f32, count: 1}
  in: {type: f32, count: 6291456, fill: {random: 3, seed: 288}}
  each: 24
