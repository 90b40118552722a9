source: ../kernels/probes.cu
kernel: shared_atomic_at
grid: 132
block: 256
args:
  out: {type: u32, count: 33792}
  where: {type: i32, count: 256, fill: {random: 1, seed: 108}}
  rounds: 256
