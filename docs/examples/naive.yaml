format: 1
source: mykernel.cu
grid: [16, 64]
block: [32, 8]
args:
  out: {count: 262144, columns: 512}
  in: {count: 262144, columns: 512, fill: iota}
  n: 512
