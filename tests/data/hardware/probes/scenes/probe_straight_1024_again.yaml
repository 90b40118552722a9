source: ../kernels/units.cu
kernel: straight_1024
grid: 1
block: 32
args:
  out: {type: f32, count: 32}
  rounds: 64
