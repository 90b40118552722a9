source: ../kernels/learning.cu
kernel: convolution_layer
grid: [8, 4, 8]
block: [16, 16]
args:
  out: {type: f32, count: 65536}
  in: {type: f32, count: 62208, fill: {random: 10, seed: 206}}
  weights: {type: f32, count: 1200, fill: {random: 5, seed: 207}}
  channels: 6
  side: 36
  k: 5
