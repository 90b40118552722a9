source: ../kernels/products.cu
kernel: product_coarsened
grid: [8, 32]
block: [16, 16]
args:
  c: {type: f32, count: 262144}
  a: {type: f32, count: 131072, fill: {random: 10, seed: 255}}
  b: {type: f32, count: 131072, fill: {random: 10, seed: 256}}
  n: 512
  k: 256
