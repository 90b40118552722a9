source: ../kernels/units.cu
kernel: tensor_four
grid: 1
block: 512
args:
  out: {type: f32, count: 32768}
  rounds: 128
