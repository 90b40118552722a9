source: ../kernels/probes.cu
kernel: store_wide
grid: 4096
block: 256
args:
  out: {type: f32, count: 4194304}
