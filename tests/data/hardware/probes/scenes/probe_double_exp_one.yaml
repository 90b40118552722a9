source: ../kernels/units.cu
kernel: chain_double_exp
grid: 1
block: 32
args:
  out: {type: f64, count: 32}
  rounds: {type: i32, value: 1024}
