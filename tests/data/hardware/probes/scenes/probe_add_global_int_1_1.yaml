source: ../kernels/accesses.cu
kernel: add_global_int
grid: 264
block: 256
args:
  out: {type: i32, count: 67584}
  rounds: 32
  bins: 1
  apart: 1
