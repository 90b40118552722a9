source: numba_add.ptx
grid: [2]
block: [64]
args: [{type: f32, count: 300, fill: [3, -1, 4, 1, -5, 2, 6, 0, -2, 5, -3]}, {type: f32, count: 300, fill: [3, -1, 4, 1, -5, 2, 6, 0, -2, 5, -3]}, {type: f32, count: 300}]
expect: {buffers: {arg2: {values: {file: numba_add.arg2.npy}, tolerance: 0}}}
