source: ../kernels/patterns.cu
kernel: median_of_nine
grid: [16, 64]
block: [32, 8]
args:
  out: {type: i32, count: 262144}
  in: {type: i32, count: 264196, fill: {random: 256, seed: 329}}
  n: 512
