source: ../kernels/accesses.cu
kernel: read_strided
grid: 4096
block: 256
args:
  out: {type: f32, count: 1048576}
  in: {type: f32, count: 16777216}
  stride: 16
