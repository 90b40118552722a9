source: ../kernels/science.cu
kernel: ell_product
grid: 391
block: 256
args:
  y: {type: f32, count: 100000}
  columns: {type: i32, count: 1600000, fill: {random: 100000, seed: 228}}
  values: {type: f32, count: 1600000, fill: {random: 10, seed: 229}}
  x: {type: f32, count: 100000, fill: {random: 10, seed: 230}}
  rows: 100000
  each: 16
