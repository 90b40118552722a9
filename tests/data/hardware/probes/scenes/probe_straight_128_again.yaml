source: ../kernels/units.cu
kernel: straight_128
grid: 1
block: 32
args:
  out: {type: f32, count: 32}
  rounds: 512
