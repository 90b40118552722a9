source: ../kernels/patterns.cu
kernel: power_modulo
grid: 256
block: 256
args:
  out: {type: u64, count: 65536}
  modulus: 1000003
