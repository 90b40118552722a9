# Reduction with shuffles
format: 1
source: reduction.cu
grid: 8
block: 128
args:
  out: {count: 8}
  in: {count: 1024, fill: iota}
