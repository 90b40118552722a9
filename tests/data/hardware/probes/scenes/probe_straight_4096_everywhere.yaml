source: ../kernels/units.cu
kernel: straight_4096
grid: 132
block: 128
args:
  out: {type: f32, count: 16896}
  rounds: 1
