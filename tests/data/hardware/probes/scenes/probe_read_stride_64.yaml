source: ../kernels/accesses.cu
kernel: read_strided
grid: 1024
block: 256
args:
  out: {type: f32, count: 262144}
  in: {type: f32, count: 16777216}
  stride: 64
