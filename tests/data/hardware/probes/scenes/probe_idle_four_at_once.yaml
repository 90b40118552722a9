source: ../kernels/probes.cu
kernel: idle
grid: 16896
block: 64
shared_bytes: 48000
args:
  out: {type: i32, count: 1}
  never: 5000
