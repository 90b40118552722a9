source: ../kernels/textbook.cu
kernel: option_price
grid: 8192
block: 256
args:
  out: {type: f32, count: 2097152}
  spot: {type: f32, count: 2097152, fill: {random: 50, seed: 135}}
  years: {type: f32, count: 2097152, fill: {random: 10, seed: 136}}
