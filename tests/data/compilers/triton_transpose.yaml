source: triton_transpose.ptx
grid: [1]
block: 128
shared_bytes: 2048
args: [{type: f16, count: 1024, fill: [3, -1, 4, 1, -5, 2, 6, 0, -2, 5, -3]}, {type: f16, count: 1024}]
expect: {buffers: {arg1: {values: {file: triton_transpose.arg1.npy}, tolerance: 0}}}
