source: ../kernels/textbook.cu
kernel: escape_time
grid: [32, 32]
block: [16, 16]
args:
  out: {type: i32, count: 262144}
  n: 512
  limit: 256
