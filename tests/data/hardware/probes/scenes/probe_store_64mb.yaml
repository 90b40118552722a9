source: ../kernels/probes.cu
kernel: store_wide
grid: 16384
block: 256
args:
  out: {type: f32, count: 16777216}
