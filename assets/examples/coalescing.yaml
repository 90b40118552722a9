# Coalescing
format: 1
source: coalescing.cu
grid: 8
block: 64
args:
  out: {count: 512}
  in: {count: 4096, fill: iota}
  stride: 2
