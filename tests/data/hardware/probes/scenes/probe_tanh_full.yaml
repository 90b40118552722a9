source: ../kernels/units.cu
kernel: chain_tanh
grid: 1
block: 1024
args:
  out: {type: f32, count: 1024}
  rounds: {type: i32, value: 512}
