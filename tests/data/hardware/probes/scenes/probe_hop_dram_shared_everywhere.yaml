source: ../kernels/accesses.cu
kernel: hop
grid: 132
block: 32
args:
  out: {type: i32, count: 4224}
  zeros: {type: i32, count: 1048576}
  stride: 0
  step: 32
  mask: 1048575
  rounds: 128
