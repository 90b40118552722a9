source: ../kernels/science.cu
kernel: tridiagonal
grid: 1024
block: 256
args:
  x: {type: f64, count: 262144}
  right: {type: f64, count: 262144, fill: {random: 100, seed: 239}}
