source: ../kernels/units.cu
kernel: outer_product
grid: 1
block: 256
args:
  out: {type: f32, count: 1040}
  rounds: 512
