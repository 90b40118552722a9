source: nvcc_scan.ptx
grid: 1
block: 64
args: [{type: i32, count: 64, fill: [3, -1, 4, 1, -5, 2, 6, 0, -2, 5, -3]}, {type: i32, count: 64}]
expect: {buffers: {arg1: {values: {file: nvcc_scan.arg1.npy}, tolerance: 0}}}
