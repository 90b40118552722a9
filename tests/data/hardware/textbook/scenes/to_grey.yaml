source: ../kernels/textbook.cu
kernel: to_grey
grid: 8192
block: 512
args:
  grey: {type: u8, count: 4194304}
  rgb: {type: u8, count: 12582912, fill: {random: 256, seed: 138}}
