source: ../kernels/products.cu
kernel: product_by_transpose
grid: [16, 16]
block: [16, 16]
args:
  c: {type: f64, count: 65536}
  a: {type: f64, count: 32768, fill: {random: 10, seed: 276}}
  b: {type: f64, count: 32768, fill: {random: 10, seed: 277}}
  n: 256
  k: 128
