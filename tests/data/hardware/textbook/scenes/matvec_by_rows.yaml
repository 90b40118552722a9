source: ../kernels/textbook.cu
kernel: matvec
grid: 16
block: 128
args:
  y: {type: f32, count: 2048}
  a: {type: f32, count: 2097152, fill: {random: 10, seed: 125}}
  x: {type: f32, count: 1024, fill: {random: 10, seed: 126}}
  n: 1024
  row_step: 1024
  column_step: 1
