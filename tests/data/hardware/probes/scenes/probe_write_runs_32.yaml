source: ../kernels/accesses.cu
kernel: write_runs
grid: 256
block: 256
args:
  out: {type: f32, count: 2097152}
  length: 32
