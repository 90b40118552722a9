source: ../kernels/accesses.cu
kernel: write_runs
grid: 1
block: 256
args:
  out: {type: f32, count: 65536}
  length: 256
