source: ../kernels/accesses.cu
kernel: read_shared_4
grid: 1
block: 32
args:
  out: {type: f32, count: 1024}
  rounds: 64
  stride: 32
