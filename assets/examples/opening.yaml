# A first kernel
format: 1
source: opening.cu
grid: 18
block: 64
args:
  out: {count: 1152}
  in: {count: 1152, fill: iota}
  n: 1140
