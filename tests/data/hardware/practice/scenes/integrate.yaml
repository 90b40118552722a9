source: ../kernels/patterns.cu
kernel: integrate
grid: 528
block: 256
args:
  out: {type: f64, count: 135168}
  steps: 64
