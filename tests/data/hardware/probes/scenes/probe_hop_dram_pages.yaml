source: ../kernels/accesses.cu
kernel: hop
grid: 1
block: 1
args:
  out: {type: i32, count: 1}
  zeros: {type: i32, count: 33554432}
  stride: 0
  step: 524320
  mask: 33554431
  rounds: 63
