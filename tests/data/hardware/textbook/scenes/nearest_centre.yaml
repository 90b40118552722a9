source: ../kernels/textbook.cu
kernel: nearest_centre
grid: 1024
block: 256
args:
  label: {type: i32, count: 262144}
  points: {type: f32, count: 524288, fill: {random: 1000, seed: 141}}
  centres: {type: f32, count: 128, fill: {random: 1000, seed: 142}}
  count: 64
