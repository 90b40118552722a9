source: ../kernels/products.cu
kernel: product_4x4_in_32
grid: [16, 16]
block: 256
args:
  c: {type: f32, count: 1048576}
  a: {type: f32, count: 131072, fill: {random: 10, seed: 270}}
  b: {type: f32, count: 131072, fill: {random: 10, seed: 271}}
  n: 1024
  k: 128
