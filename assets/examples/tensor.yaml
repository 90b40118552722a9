# A matrix product on a tensor core
source: tensor.cu
preset: h100
grid: 1
block: 32
args:
  d: {count: 256}
  a: {count: 256, fill: {random: 4, seed: 1}}
  b: {count: 256, fill: {random: 4, seed: 2}}
