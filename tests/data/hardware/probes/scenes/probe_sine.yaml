source: ../kernels/probes.cu
kernel: sine_loop
grid: 528
block: 256
args:
  out: {type: f32, count: 135168}
  rounds: 64
