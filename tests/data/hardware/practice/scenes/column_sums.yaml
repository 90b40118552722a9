source: ../kernels/patterns.cu
kernel: column_sums
grid: 32
block: 128
args:
  sums: {type: f32, count: 4096}
  in: {type: f32, count: 2097152, fill: {random: 10, seed: 305}}
  width: 4096
  height: 512
