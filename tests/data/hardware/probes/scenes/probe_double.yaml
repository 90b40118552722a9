source: ../kernels/probes.cu
kernel: double_loop
grid: 528
block: 256
args:
  out: {type: f64, count: 135168}
  rounds: 800
