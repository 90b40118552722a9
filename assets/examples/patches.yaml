# A matrix product with register tiles
source: patches.cu
grid: 1
block: [3, 3]
args:
  c: {count: 36, columns: 6}
  a: {count: 36, columns: 6, fill: {random: 4}}
  b: {count: 36, columns: 6, fill: {random: 4, seed: 2}}
  n: 6
