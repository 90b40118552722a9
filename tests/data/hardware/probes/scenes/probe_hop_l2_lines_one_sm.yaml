source: ../kernels/accesses.cu
kernel: hop
grid: 1
block: 256
args:
  out: {type: i32, count: 256}
  zeros: {type: i32, count: 262144}
  stride: 32
  step: 8192
  mask: 262143
  rounds: 256
