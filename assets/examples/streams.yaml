# Copies that overlap with kernels (see the Host view)
format: 1
source: streams.cu
buffers:
  first: {count: 512, fill: iota, pinned: true}
  second: {count: 512, fill: iota, pinned: true}
  third: {count: 512, fill: iota, pinned: true}
steps:
  - {copy_in: first, stream: 1}
  - {launch: polynomial, grid: 8, block: 64, args: {data: first}, stream: 1}
  - {copy_out: first, stream: 1}
  - {copy_in: second, stream: 2}
  - {launch: polynomial, grid: 8, block: 64, args: {data: second}, stream: 2}
  - {copy_out: second, stream: 2}
  - {copy_in: third, stream: 3}
  - {launch: polynomial, grid: 8, block: 64, args: {data: third}, stream: 3}
  - {copy_out: third, stream: 3}
  - wait: all
  - read: [first, second, third]
