source: ../kernels/accesses.cu
kernel: constant_hops
grid: 1
block: 32
args:
  out: {type: i32, count: 32}
  rounds: 2048
  stride: 16
