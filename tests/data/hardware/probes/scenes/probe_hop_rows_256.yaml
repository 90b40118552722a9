source: ../kernels/accesses.cu
kernel: hop
grid: 32
block: 128
args:
  out: {type: i32, count: 4096}
  zeros: {type: i32, count: 4194304}
  stride: 256
  step: 8
  mask: 4194303
  rounds: 12
