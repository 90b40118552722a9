source: ../kernels/probes.cu
kernel: store_strided
grid: 4096
block: 256
args:
  out: {type: f32, count: 8388608}
  stride: 8
