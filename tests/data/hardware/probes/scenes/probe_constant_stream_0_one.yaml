source: ../kernels/accesses.cu
kernel: constant_stream
grid: 1
block: 32
args:
  out: {type: i32, count: 1024}
  rounds: 2048
  stride: 0
