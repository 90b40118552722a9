source: ../kernels/textbook.cu
kernel: darts
grid: 528
block: 256
args:
  hits: {type: i32, count: 135168}
  throws: 128
