source: ../kernels/probes.cu
kernel: tight_loop
grid: 1056
block: 256
args:
  out: {type: u32, count: 270336}
  rounds: 100
