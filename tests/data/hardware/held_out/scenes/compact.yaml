source: ../kernels/discrete.cu
kernel: compact
grid: 8192
block: 256
args:
  count: {type: i32, count: 1}
  in: {type: i32, count: 2097152, fill: {random: 100, seed: 244}}
  least: 60
