# Texture memory
format: 1
source: texture.cu
grid: [4, 4]
block: [8, 8]
args:
  out: {count: 1024, columns: 32}
  image: {texture: [32, 32], type: f32, filter: linear, fill: [0, 0, 0, 0, 1, 1, 1, 1]}
