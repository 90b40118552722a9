source: ../kernels/discrete.cu
kernel: radix_sort_block
grid: 1024
block: 256
args:
  keys: {type: u32, count: 262144, fill: {random: 65536, seed: 242}}
  bits: 16
