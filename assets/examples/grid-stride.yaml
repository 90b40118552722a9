# A grid-stride loop
source: grid-stride.cu
grid: 2
block: 4
args:
  out: {count: 24, columns: 8}
  in: {count: 24, columns: 8, fill: {random: 10}}
  n: 24
