source: ../kernels/patterns.cu
kernel: softmax_by_thread
grid: 64
block: 128
args:
  out: {type: f32, count: 819200}
  in: {type: f32, count: 819200, fill: {random: 12, seed: 307}}
  width: 100
