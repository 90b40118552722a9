source: ../kernels/units.cu
kernel: barriers
grid: 1
block: 256
args:
  out: {type: i32, count: 1024}
  rounds: 1024
