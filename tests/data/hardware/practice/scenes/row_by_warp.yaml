source: ../kernels/products.cu
kernel: row_by_warp
grid: 1024
block: 128
args:
  y: {type: f32, count: 4096}
  a: {type: f16, count: 8388608, fill: {random: 10, seed: 285}}
  x: {type: f16, count: 2048, fill: {random: 10, seed: 286}}
  pairs: 1024
