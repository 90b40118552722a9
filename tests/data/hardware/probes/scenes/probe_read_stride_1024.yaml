source: ../kernels/accesses.cu
kernel: read_strided
grid: 64
block: 256
args:
  out: {type: f32, count: 16384}
  in: {type: f32, count: 16777216}
  stride: 1024
