source: ../kernels/accesses.cu
kernel: write_shared
grid: 1
block: 32
args:
  out: {type: f32, count: 1024}
  rounds: 256
  stride: 1
