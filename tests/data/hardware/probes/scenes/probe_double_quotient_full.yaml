source: ../kernels/units.cu
kernel: chain_double_quotient
grid: 1
block: 1024
args:
  out: {type: f64, count: 1024}
  rounds: {type: i32, value: 512}
