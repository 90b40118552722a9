format: 1
source: program.cu
grid: 16
block: 64
args:
  sum: {count: 1024}
  a: {count: 1024, fill: iota}
  b: {count: 1024, fill: 1}
  n: 1000
