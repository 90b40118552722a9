source: ../kernels/accesses.cu
kernel: hop
grid: 1
block: 1
args:
  out: {type: i32, count: 1}
  zeros: {type: i32, count: 1048576}
  stride: 0
  step: 8
  mask: 1048575
  rounds: 256
