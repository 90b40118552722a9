source: ../kernels/units.cu
kernel: branching
grid: 1
block: 1024
args:
  out: {type: u32, count: 1024}
  rounds: 256
  split: 32
