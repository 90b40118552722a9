source: ../kernels/accesses.cu
kernel: take_tickets
grid: 1
block: 32
args:
  out: {type: i32, count: 32}
  rounds: 64
  bins: 1
  apart: 0
