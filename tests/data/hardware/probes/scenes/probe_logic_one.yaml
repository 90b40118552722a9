source: ../kernels/units.cu
kernel: chain_logic
grid: 1
block: 32
args:
  out: {type: u32, count: 32}
  rounds: {type: i32, value: 1024}
