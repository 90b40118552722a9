source: ../kernels/accesses.cu
kernel: write_then_read
grid: 1
block: 32
args:
  out: {type: i32, count: 1024}
  rounds: 256
  zero: 0
