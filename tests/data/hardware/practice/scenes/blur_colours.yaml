source: ../kernels/patterns.cu
kernel: blur_colours
grid: [48, 48]
block: [16, 16]
args:
  out: {type: u8, count: 2359296}
  in: {type: u8, count: 2359296, fill: {random: 256, seed: 302}}
  n: 768
