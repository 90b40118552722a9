source: ../kernels/probes.cu
kernel: idle
grid: 8448
block: 1024
args:
  out: {type: i32, count: 1}
  never: 5000
