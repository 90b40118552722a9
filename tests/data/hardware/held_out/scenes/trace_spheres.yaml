source: ../kernels/images.cu
kernel: trace_spheres
grid: [32, 32]
block: [16, 16]
args:
  picture: {type: f32, count: 262144}
  spheres: {type: f32, count: 192, fill: {random: 512, seed: 226}}
  count: 48
  n: 512
