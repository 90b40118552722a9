source: ../kernels/accesses.cu
kernel: read_shared_8
grid: 1
block: 1024
args:
  out: {type: f32, count: 1024}
  rounds: 256
  stride: 0
