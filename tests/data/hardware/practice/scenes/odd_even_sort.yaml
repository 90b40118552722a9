source: ../kernels/patterns.cu
kernel: odd_even_sort
grid: 264
block: 128
args:
  keys: {type: i32, count: 67584, fill: {random: 10000, seed: 321}}
