# Divergence
format: 1
source: divergence.cu
grid: 4
block: 64
args:
  data: {count: 256, fill: {random: 64, seed: 3}}
