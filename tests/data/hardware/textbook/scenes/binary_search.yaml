source: ../kernels/textbook.cu
kernel: binary_search
grid: 1024
block: 256
args:
  found: {type: i32, count: 262144}
  sorted: {type: i32, count: 1048576, fill: iota}
  keys: {type: i32, count: 262144, fill: {random: 1048576, seed: 137}}
  n: 1048576
