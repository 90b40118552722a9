source: ../kernels/accesses.cu
kernel: add_shared_float
grid: 1
block: 1024
args:
  out: {type: f32, count: 1024}
  rounds: 128
  bins: 32
