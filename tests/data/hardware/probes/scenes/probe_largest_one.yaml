source: ../kernels/units.cu
kernel: chain_largest
grid: 1
block: 32
args:
  out: {type: f32, count: 32}
  rounds: {type: i32, value: 1024}
