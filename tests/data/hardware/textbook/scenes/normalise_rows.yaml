source: ../kernels/textbook.cu
kernel: normalise_rows
grid: 4096
block: 128
args:
  out: {type: f32, count: 2097152}
  in: {type: f32, count: 2097152, fill: {random: 100, seed: 140}}
  width: 512
