source: ../kernels/textbook.cu
kernel: running_total
grid: 64
block: 64
args:
  data: {type: f32, count: 1048576, fill: {random: 10, seed: 144}}
  n: 256
