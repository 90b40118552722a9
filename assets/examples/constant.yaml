# Constant memory
format: 1
source: constant.cu
grid: 4
block: 64
args:
  out: {count: 256}
