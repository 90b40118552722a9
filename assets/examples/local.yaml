# Local memory
format: 1
source: local.cu
grid: 1
block: 64
args:
  out: {count: 64}
  which: {count: 64, fill: {random: 4, seed: 2}}
