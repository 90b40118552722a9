source: ../kernels/probes.cu
kernel: atomic_in_order
grid: 4096
block: 256
args:
  sums: {type: f32, count: 1048576}
  mask: 1048575
