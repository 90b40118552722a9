source: ../kernels/probes.cu
kernel: barrier_loop
grid: 1
block: 256
args:
  out: {type: i32, count: 256}
  rounds: 500
