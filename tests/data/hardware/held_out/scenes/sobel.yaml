source: ../kernels/images.cu
kernel: sobel
grid: [120, 68]
block: [16, 16]
args:
  out: {type: u8, count: 2088960}
  in: {type: u8, count: 2088960, fill: {random: 64, seed: 219}}
  width: 1920
  height: 1088
