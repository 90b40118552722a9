source: ../kernels/textbook.cu
kernel: scan_block
grid: 4096
block: 256
args:
  data: {type: i32, count: 1048576, fill: {random: 100, seed: 122}}
