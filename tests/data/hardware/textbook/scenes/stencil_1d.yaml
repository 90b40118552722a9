source: ../kernels/textbook.cu
kernel: stencil_1d
grid: 16384
block: 256
args:
  out: {type: f32, count: 4194304}
  in: {type: f32, count: 4194310, fill: {random: 100, seed: 119}}
