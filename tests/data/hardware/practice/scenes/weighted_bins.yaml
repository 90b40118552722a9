source: ../kernels/patterns.cu
kernel: weighted_bins
grid: 528
block: 256
args:
  bins: {type: f32, count: 64}
  keys: {type: u8, count: 1048576, fill: {random: 64, seed: 294}}
  weights: {type: f32, count: 1048576, fill: {random: 10, seed: 295}}
  n: 1048576
