source: ../kernels/probes.cu
kernel: store_strided
grid: 4096
block: 256
args:
  out: {type: f32, count: 33554432}
  stride: 32
