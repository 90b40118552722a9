source: ../kernels/accesses.cu
kernel: hop
grid: 1
block: 1024
args:
  out: {type: i32, count: 1024}
  zeros: {type: i32, count: 4194304}
  stride: 32
  step: 32768
  mask: 4194303
  rounds: 32
