# Shared memory banks
format: 1
source: banks.cu
grid: 1
block: 32
args:
  out: {count: 32}
  stride: 4
