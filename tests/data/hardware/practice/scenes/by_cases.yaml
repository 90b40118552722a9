source: ../kernels/patterns.cu
kernel: by_cases
grid: 528
block: 256
args:
  out: {type: u32, count: 135168}
  kinds: {type: i32, count: 135168, fill: {random: 4, seed: 331}}
  rounds: 32
