source: ../kernels/probes.cu
kernel: load_again
grid: 132
block: 1024
args:
  out: {type: f32, count: 135168}
  in: {type: f32, count: 8192, fill: {random: 4, seed: 112}}
  stride: 8
  step: 32
  mask: 8191
  rounds: 64
