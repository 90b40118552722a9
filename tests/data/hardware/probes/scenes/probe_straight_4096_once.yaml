source: ../kernels/units.cu
kernel: straight_4096
grid: 1
block: 32
args:
  out: {type: f32, count: 32}
  rounds: 1
