source: ../kernels/accesses.cu
kernel: read_cached_4
grid: 1
block: 1024
args:
  out: {type: f32, count: 16384}
  rounds: 32
  stride: 2
