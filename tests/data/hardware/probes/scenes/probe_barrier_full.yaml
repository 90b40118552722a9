source: ../kernels/probes.cu
kernel: barrier_loop
grid: 1056
block: 256
args:
  out: {type: i32, count: 270336}
  rounds: 25
