source: ../kernels/probes.cu
kernel: divide_loop
grid: 528
block: 256
args:
  out: {type: u32, count: 135168}
  rounds: 64
