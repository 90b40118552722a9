source: ../kernels/textbook.cu
kernel: sparse_rows
grid: 1024
block: 256
args:
  y: {type: f32, count: 262144}
  values: {type: f32, count: 4194304, fill: {random: 10, seed: 129}}
  columns: {type: i32, count: 4194304, fill: {random: 262144, seed: 130}}
  lengths: {type: i32, count: 262144, fill: {random: 17, seed: 131}}
  x: {type: f32, count: 262144, fill: {random: 10, seed: 132}}
