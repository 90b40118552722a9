source: ../kernels/units.cu
kernel: chain_call
grid: 1
block: 1024
args:
  out: {type: u32, count: 1024}
  rounds: {type: i32, value: 512}
