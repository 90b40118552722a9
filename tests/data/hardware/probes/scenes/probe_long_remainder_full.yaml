source: ../kernels/units.cu
kernel: chain_long_remainder
grid: 1
block: 1024
args:
  out: {type: i64, count: 1024}
  rounds: {type: i32, value: 512}
