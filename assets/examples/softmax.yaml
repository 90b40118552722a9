# A fused softmax
source: softmax.cu
grid: 1
block: 8
args:
  out: {count: 8}
  in: [1, 3, 0, 2, 4, 1, 2, 0]
