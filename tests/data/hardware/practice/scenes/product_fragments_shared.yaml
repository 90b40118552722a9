source: ../kernels/products.cu
kernel: product_fragments_shared
grid: [16, 16]
block: 128
args:
  c: {type: f32, count: 1048576}
  a: {type: f16, count: 262144, fill: {random: 10, seed: 282}}
  b: {type: f16, count: 262144, fill: {random: 10, seed: 283}}
  n: 1024
  k: 256
