# A race to find
format: 1
source: race.cu
grid: 1
block: 64
args:
  data: {count: 64, fill: iota}
