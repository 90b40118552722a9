source: ../kernels/patterns.cu
kernel: blur_texture
grid: [64, 64]
block: [16, 16]
args:
  out: {type: f32, count: 1048576}
  image: {texture: [1024, 1024], type: f32, fill: {random: 256, seed: 7}, filter: nearest, edge: clamp}
  n: 1024
