source: ../kernels/textbook.cu
kernel: is_prime
grid: 256
block: 256
args:
  out: {type: i32, count: 65536}
