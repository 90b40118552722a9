source: ../kernels/accesses.cu
kernel: hop
grid: 132
block: 256
args:
  out: {type: i32, count: 33792}
  zeros: {type: i32, count: 1048576}
  stride: 1
  step: 65536
  mask: 1048575
  rounds: 0
