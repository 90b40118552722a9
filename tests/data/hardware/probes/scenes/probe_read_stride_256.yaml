source: ../kernels/accesses.cu
kernel: read_strided
grid: 256
block: 256
args:
  out: {type: f32, count: 65536}
  in: {type: f32, count: 16777216}
  stride: 256
