source: ../kernels/patterns.cu
kernel: relax_edges
grid: 4096
block: 256
args:
  best: {type: i32, count: 20000}
  distance: {type: i32, count: 20000, fill: {random: 1000, seed: 318}}
  from: {type: i32, count: 1048576, fill: {random: 20000, seed: 319}}
  to: {type: i32, count: 1048576, fill: {random: 20000, seed: 320}}
