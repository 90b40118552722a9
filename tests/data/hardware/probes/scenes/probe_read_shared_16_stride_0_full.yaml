source: ../kernels/accesses.cu
kernel: read_shared_16
grid: 1
block: 1024
args:
  out: {type: f32, count: 16384}
  rounds: 256
  stride: 0
