source: numba_matmul.ptx
grid: [2, 3]
block: [8, 8]
args: [{type: f32, count: 192, columns: 8, fill: [3, -1, 4, 1, -5, 2, 6, 0, -2, 5, -3]}, {type: f32, count: 128, columns: 16, fill: [3, -1, 4, 1, -5, 2, 6, 0, -2, 5, -3]}, {type: f32, count: 384, columns: 16}]
expect: {buffers: {arg2: {values: {file: numba_matmul.arg2.npy}, tolerance: 0}}}
