source: ../kernels/accesses.cu
kernel: take_tickets
grid: 132
block: 256
args:
  out: {type: i32, count: 32}
  rounds: 4
  bins: 1
  apart: 0
