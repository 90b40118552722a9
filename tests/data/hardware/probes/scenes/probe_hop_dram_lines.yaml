source: ../kernels/accesses.cu
kernel: hop
grid: 1
block: 32
args:
  out: {type: i32, count: 32}
  zeros: {type: i32, count: 1048576}
  stride: 32
  step: 1024
  mask: 1048575
  rounds: 128
