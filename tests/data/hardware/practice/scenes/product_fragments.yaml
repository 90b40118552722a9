source: ../kernels/products.cu
kernel: product_fragments
grid: [16, 16]
block: [128, 4]
args:
  c: {type: f32, count: 1048576}
  a: {type: f16, count: 131072, fill: {random: 10, seed: 279}}
  b: {type: f16, count: 131072, fill: {random: 10, seed: 280}}
  n: 1024
  k: 128
