source: ../kernels/accesses.cu
kernel: write_same
grid: 132
block: 256
args:
  out: {type: f32, count: 270336}
  rounds: 128
  stride: 8
