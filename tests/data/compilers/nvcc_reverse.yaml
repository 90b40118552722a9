source: nvcc_reverse.ptx
grid: 1
block: 64
args: [{type: f16, count: 128, fill: [3, -1, 4, 1, -5, 2, 6, 0, -2, 5, -3]}, {type: f16, count: 128}]
expect: {buffers: {arg1: {values: {file: nvcc_reverse.arg1.npy}, tolerance: 0.002}}}
