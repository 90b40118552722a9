source: ../kernels/textbook.cu
kernel: insertion_sort
grid: 1024
block: 128
args:
  data: {type: i32, count: 1572864, fill: {random: 1000, seed: 139}}
