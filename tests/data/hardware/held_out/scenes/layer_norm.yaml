source: ../kernels/learning.cu
kernel: layer_norm
grid: 4096
block: 128
args:
  out: {type: f32, count: 3145728}
  in: {type: f32, count: 3145728, fill: {random: 20, seed: 202}}
  gain: {type: f32, count: 768, fill: {random: 3, seed: 203}}
  bias: {type: f32, count: 768, fill: [10, 11, 12]}
  width: 768
