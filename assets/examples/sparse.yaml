# A sparse matrix times a vector
source: sparse.cu
grid: 1
block: 4
args:
  y: {count: 4}
  start: [0, 3, 4, 8, 9]
  column: [0, 2, 5, 1, 0, 1, 3, 4, 5]
  value: [3, 1, 2, 4, 1, 5, 2, 1, 3]
  x: [1, 2, 3, 4, 5, 6]
