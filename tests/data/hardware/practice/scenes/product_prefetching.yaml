source: ../kernels/products.cu
kernel: product_prefetching
grid: [16, 16]
block: [32, 32]
args:
  c: {type: f32, count: 262144}
  a: {type: f32, count: 131072, fill: {random: 10, seed: 273}}
  b: {type: f32, count: 131072, fill: {random: 10, seed: 274}}
  n: 512
  k: 256
