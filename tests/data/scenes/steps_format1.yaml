format: 1
source: kernels.cu
defines: [SCALE=1]
buffers:
  a: {count: 65536, fill: iota}
  b: {count: 65536, fill: 1}
  c: {count: 65536}
steps:
  - allocate: [a, b, c]
  - copy_in: [a, b]
  - launch: add
    grid: 256
    block: 256
    args:
      c: c
      a: a
      b: b
      n: 65536
  - copy_out: c
  - read: c
  - free: [a, b, c]
