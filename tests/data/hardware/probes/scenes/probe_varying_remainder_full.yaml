source: ../kernels/units.cu
kernel: chain_varying_remainder
grid: 1
block: 1024
args:
  out: {type: i32, count: 1024}
  rounds: {type: i32, value: 512}
