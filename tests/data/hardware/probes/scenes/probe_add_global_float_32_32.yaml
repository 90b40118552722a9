source: ../kernels/accesses.cu
kernel: add_global_float
grid: 264
block: 256
args:
  out: {type: f32, count: 67584}
  rounds: 32
  bins: 32
  apart: 32
