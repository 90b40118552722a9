source: ../kernels/images.cu
kernel: wave_step
grid: [50, 200]
block: [32, 8]
args:
  next: {type: f32, count: 2560000}
  now: {type: f32, count: 2560000, fill: {random: 100, seed: 223}}
  before: {type: f32, count: 2560000, fill: {random: 100, seed: 224}}
  n: 1600
  courant: 0.25
