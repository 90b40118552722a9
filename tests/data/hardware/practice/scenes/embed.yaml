source: ../kernels/patterns.cu
kernel: embed
grid: 8192
block: 64
args:
  out: {type: f32, count: 4194304}
  table: {type: f32, count: 5120000, fill: {random: 100, seed: 311}}
  tokens: {type: i32, count: 8192, fill: {random: 10000, seed: 312}}
  quads: 128
