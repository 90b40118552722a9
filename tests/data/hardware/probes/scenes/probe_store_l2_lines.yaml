source: ../kernels/probes.cu
kernel: store_again
grid: 528
block: 256
args:
  out: {type: f32, count: 1048576}
  stride: 32
  mask: 1048575
  rounds: 16
