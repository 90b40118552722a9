source: ../kernels/textbook.cu
kernel: convolve
grid: [32, 32]
block: [16, 16]
args:
  out: {type: f32, count: 262144}
  in: {type: f32, count: 262144, fill: {random: 100, seed: 120}}
  weights: {type: f32, count: 49, fill: {random: 5, seed: 121}}
  n: 512
  radius: 3
