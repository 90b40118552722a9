source: ../kernels/products.cu
kernel: product_8x8
grid: [8, 8]
block: 256
args:
  c: {type: f32, count: 1048576}
  a: {type: f32, count: 131072, fill: {random: 10, seed: 261}}
  b: {type: f32, count: 131072, fill: {random: 10, seed: 262}}
  n: 1024
  k: 128
