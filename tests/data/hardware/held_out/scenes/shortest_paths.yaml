source: ../kernels/discrete.cu
kernel: shortest_paths
grid: [7, 1792]
block: 256
args:
  out: {type: i32, count: 3211264}
  distance: {type: i32, count: 3211264, fill: {random: 1000, seed: 246}}
  n: 1792
  via: 77
