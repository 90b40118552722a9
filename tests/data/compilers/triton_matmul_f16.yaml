source: triton_matmul_f16.ptx
grid: [2, 2]
block: 128
shared_bytes: 8192
args: [{type: f16, count: 4096, fill: [3, -1, 4, 1, -5, 2, 6, 0, -2, 5, -3]}, {type: f16, count: 4096, fill: [3, -1, 4, 1, -5, 2, 6, 0, -2, 5, -3]}, {type: f16, count: 4096}, 64]
expect: {buffers: {arg2: {values: {file: triton_matmul_f16.arg2.npy}, tolerance: 0}}}
