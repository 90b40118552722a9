source: ../kernels/patterns.cu
kernel: filter_line
grid: 4096
block: 256
variables: {taps: {type: f32, count: 33, fill: {random: 8, seed: 298}}}
args:
  out: {type: f32, count: 1048576}
  in: {type: f32, count: 1048576, fill: {random: 100, seed: 300}}
  n: 1048576
  radius: 7
