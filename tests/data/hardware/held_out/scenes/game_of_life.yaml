source: ../kernels/images.cu
kernel: game_of_life
grid: [32, 128]
block: [32, 8]
args:
  next: {type: u8, count: 1048576}
  cells: {type: u8, count: 1048576, fill: {random: 2, seed: 221}}
  n: 1024
