source: ../kernels/science.cu
kernel: fourier_block
grid: 1536
block: 256
args:
  power: {type: f32, count: 786432}
  in: {type: f32, count: 1572864, fill: {random: 4, seed: 237}}
