source: ../kernels/probes.cu
kernel: shuffle_loop
grid: 528
block: 256
args:
  out: {type: i32, count: 135168}
  rounds: 256
