# An array of structs
format: 1
source: structs.cu
grid: 4
block: 64
args:
  p: {count: 256, fill: iota}
