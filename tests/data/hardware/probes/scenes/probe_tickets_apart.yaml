source: ../kernels/accesses.cu
kernel: take_tickets
grid: 132
block: 256
args:
  out: {type: i32, count: 33792}
  rounds: 64
  bins: 256
  apart: 256
