source: ../kernels/patterns.cu
kernel: sum_in_place
grid: 2048
block: 256
args:
  data: {type: i32, count: 1048576, fill: {random: 100, seed: 289}}
