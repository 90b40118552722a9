source: ../kernels/textbook.cu
kernel: dot
grid: 528
block: 256
args:
  total: {type: i32, count: 1}
  a: {type: i32, count: 4194304, fill: {random: 10, seed: 123}}
  b: {type: i32, count: 4194304, fill: {random: 10, seed: 124}}
  n: 4194304
