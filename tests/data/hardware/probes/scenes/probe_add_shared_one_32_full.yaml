source: ../kernels/accesses.cu
kernel: add_shared_one
grid: 1
block: 1024
args:
  out: {type: i32, count: 1024}
  rounds: 512
  bins: 32
