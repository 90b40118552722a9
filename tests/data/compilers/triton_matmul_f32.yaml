source: triton_matmul_f32.ptx
grid: [2, 2]
block: 64
shared_bytes: 4096
args: [{type: f32, count: 1024, fill: [3, -1, 4, 1, -5, 2, 6, 0, -2, 5, -3]}, {type: f32, count: 1024, fill: [3, -1, 4, 1, -5, 2, 6, 0, -2, 5, -3]}, {type: f32, count: 1024}, 32]
expect: {buffers: {arg2: {values: {file: triton_matmul_f32.arg2.npy}, tolerance: 0}}}
