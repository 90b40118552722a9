source: ../kernels/discrete.cu
kernel: edit_distance
grid: 200
block: 128
args:
  out: {type: i32, count: 200}
  first: {type: i8, count: 25600, fill: {random: 4, seed: 248}}
  second: {type: i8, count: 25600, fill: {random: 4, seed: 249}}
