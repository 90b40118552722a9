source: ../kernels/units.cu
kernel: recursion
grid: 1
block: 1024
args:
  out: {type: i32, count: 4097}
  rounds: 13
