source: ../kernels/accesses.cu
kernel: hop
grid: 132
block: 1024
args:
  out: {type: i32, count: 135168}
  zeros: {type: i32, count: 8388608}
  stride: 1
  step: 135168
  mask: 8388607
  rounds: 32
