source: ../kernels/probes.cu
kernel: tight_loop
grid: 1
block: 32
args:
  out: {type: u32, count: 32}
  rounds: 2000
