source: ../kernels/learning.cu
kernel: max_pool
grid: 6272
block: 256
args:
  out: {type: f32, count: 1605632}
  in: {type: f32, count: 6422528, fill: {random: 1000, seed: 209}}
  side: 112
  count: 1605632
