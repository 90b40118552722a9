source: ../kernels/discrete.cu
kernel: hash_lookup
grid: 2048
block: 256
args:
  steps: {type: i32, count: 524288}
  table: {type: u32, count: 1048576, fill: {random: 4, seed: 251}}
  keys: {type: u32, count: 524288, fill: {random: 1000000, seed: 252}}
  mask: 1048575
