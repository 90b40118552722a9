source: ../kernels/discrete.cu
kernel: queens
grid: 8
block: 64
args:
  counts: {type: i32, count: 512}
  n: 8
