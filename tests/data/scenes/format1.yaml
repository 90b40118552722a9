format: 1
source: kernels.cu
defines: [SCALE=10]
kernel: weigh
preset: h100
grid: 1
block: 4
registers: 40
carve_out: 32768
args:
  out: {count: 4}
  particles: {count: 4, fill: [0.5, 1, 2.5]}
  m: [2, 4, {count: 8, columns: 2, fill: iota}]
  shift: [0, 100]
  image: {texture: ../arrays/matrix.npy, edge: border}
variables:
  weights: [2, 3]
  total: 2
expect:
  findings: none
  buffers:
    out: {values: [100, 107, 106, 106], tolerance: 0.001}
    particles: [0.5, 1, 3.5]
    total: 42
  at_most:
    global_store_requests: 2
