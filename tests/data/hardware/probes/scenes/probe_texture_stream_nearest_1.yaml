source: ../kernels/accesses.cu
kernel: texture_stream
grid: 1
block: 1024
args:
  out: {type: f32, count: 1024}
  image: {texture: [256, 256], type: f32, filter: nearest, edge: clamp}
  rounds: 128
  stride: 1
