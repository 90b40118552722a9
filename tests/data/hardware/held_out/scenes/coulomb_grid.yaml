source: ../kernels/science.cu
kernel: coulomb_grid
grid: [4, 32]
block: [16, 8]
variables: {atoms: {type: f32, count: 1024, fill: {random: 64, seed: 240}}}
args:
  energy: {type: f32, count: 65536}
  n: 256
  spacing: 0.25
  count: 256
