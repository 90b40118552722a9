source: ../kernels/textbook.cu
kernel: jacobi_3d
grid: [4, 32, 128]
block: [32, 4]
args:
  out: {type: f64, count: 2097152}
  in: {type: f64, count: 2097152, fill: {random: 100, seed: 143}}
  n: 128
