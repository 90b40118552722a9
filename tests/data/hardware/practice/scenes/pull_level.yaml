source: ../kernels/patterns.cu
kernel: pull_level
grid: 512
block: 256
args:
  next: {type: i32, count: 131072}
  levels: {type: i32, count: 131072, fill: {random: 10, seed: 314}}
  edges: {type: i32, count: 2097152, fill: {random: 131072, seed: 315}}
  degrees: {type: i32, count: 131072, fill: {random: 17, seed: 316}}
