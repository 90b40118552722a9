# A stencil, with its halo
source: stencil.cu
grid: 3
block: 6
args:
  out: {count: 18}
  in: {count: 18, fill: {random: 10}}
  n: 18
