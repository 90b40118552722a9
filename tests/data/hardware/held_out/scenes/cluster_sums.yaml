source: ../kernels/learning.cu
kernel: cluster_sums
grid: 264
block: 256
args:
  sums: {type: f32, count: 64}
  sizes: {type: i32, count: 32}
  points: {type: f32, count: 1048576, fill: {random: 100, seed: 216}}
  labels: {type: i32, count: 524288, fill: {random: 32, seed: 217}}
  n: 524288
