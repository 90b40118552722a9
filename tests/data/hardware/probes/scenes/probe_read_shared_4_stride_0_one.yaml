source: ../kernels/accesses.cu
kernel: read_shared_4
grid: 1
block: 32
args:
  out: {type: f32, count: 16384}
  rounds: 256
  stride: 0
