source: ../kernels/accesses.cu
kernel: local_array
grid: 1
block: 1024
args:
  out: {type: i32, count: 1024}
  rounds: 256
  stride: 0
