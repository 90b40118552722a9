source: ../kernels/accesses.cu
kernel: hop
grid: 1
block: 1024
args:
  out: {type: i32, count: 1024}
  zeros: {type: i32, count: 1048576}
  stride: 1
  step: 1024
  mask: 1048575
  rounds: 64
