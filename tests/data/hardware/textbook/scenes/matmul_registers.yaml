source: ../kernels/textbook.cu
kernel: matmul_registers
grid: [8, 8]
block: [16, 16]
args:
  c: {type: f32, count: 262144}
  a: {type: f32, count: 262144, fill: {random: 10, seed: 133}}
  b: {type: f32, count: 262144, fill: {random: 10, seed: 134}}
  n: 512
