source: ../kernels/patterns.cu
kernel: forces
grid: 16
block: 128
args:
  out: {type: f32, count: 2048}
  x: {type: f32, count: 2048, fill: {random: 100, seed: 325}}
  y: {type: f32, count: 2048, fill: {random: 100, seed: 326}}
  n: 2048
