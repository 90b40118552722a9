source: ../kernels/accesses.cu
kernel: hop
grid: 1056
block: 256
args:
  out: {type: i32, count: 270336}
  zeros: {type: i32, count: 1048576}
  stride: 1
  step: 0
  mask: 1048575
  rounds: 1
