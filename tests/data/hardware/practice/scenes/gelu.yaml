source: ../kernels/patterns.cu
kernel: gelu
grid: 12288
block: 256
args:
  out: {type: f32, count: 3145728}
  in: {type: f32, count: 3145728, fill: {random: 64, seed: 309}}
