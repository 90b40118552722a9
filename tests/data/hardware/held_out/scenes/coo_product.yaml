source: ../kernels/science.cu
kernel: coo_product
grid: 3907
block: 256
args:
  y: {type: f32, count: 50000}
  rows: {type: i32, count: 1000000, fill: {random: 50000, seed: 232}}
  columns: {type: i32, count: 1000000, fill: {random: 50000, seed: 233}}
  values: {type: f32, count: 1000000, fill: {random: 10, seed: 234}}
  x: {type: f32, count: 50000, fill: {random: 10, seed: 235}}
  n: 1000000
