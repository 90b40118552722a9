source: ../kernels/accesses.cu
kernel: add_global_int
grid: 1
block: 1024
args:
  out: {type: i32, count: 1024}
  rounds: 64
  bins: 8
  apart: 0
