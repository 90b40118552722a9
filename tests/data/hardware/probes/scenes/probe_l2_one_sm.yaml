source: ../kernels/probes.cu
kernel: load_again
grid: 1
block: 1024
args:
  out: {type: f32, count: 1024}
  in: {type: f32, count: 2097152, fill: {random: 4, seed: 118}}
  stride: 8
  step: 271360
  mask: 2097151
  rounds: 256
