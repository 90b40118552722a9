source: ../kernels/learning.cu
kernel: adam_step
grid: 7813
block: 256
args:
  weights: {type: f32, count: 2000000, fill: [50, 60, 70]}
  first: {type: f32, count: 2000000, fill: {random: 5, seed: 211}}
  second: {type: f32, count: 2000000, fill: [1, 2, 3, 4]}
  gradients: {type: f32, count: 2000000, fill: {random: 9, seed: 213}}
  rate: 0.125
  n: 2000000
