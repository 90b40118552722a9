source: ../kernels/accesses.cu
kernel: local_array
grid: 528
block: 256
args:
  out: {type: i32, count: 135168}
  rounds: 32
  stride: 0
