# Atomics
format: 1
source: atomics.cu
grid: 4
block: 64
args:
  bins: {count: 10}
  digits: {count: 256, fill: {random: 10, seed: 1}}
