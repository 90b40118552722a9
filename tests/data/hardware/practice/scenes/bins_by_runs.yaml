source: ../kernels/patterns.cu
kernel: bins_by_runs
grid: 256
block: 256
args:
  bins: {type: u32, count: 16}
  keys: {type: u8, count: 4194304, fill: {random: 256, seed: 297}}
  each: 64
