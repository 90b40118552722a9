source: ../kernels/patterns.cu
kernel: scan_up_and_down
grid: 1536
block: 512
args:
  data: {type: i32, count: 1572864, fill: {random: 100, seed: 292}}
