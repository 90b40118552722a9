source: numba_statistics.ptx
grid: [2]
block: [64]
args: [{type: f32, count: 128, fill: [3, -1, 4, 1, -5, 2, 6, 0, -2, 5, -3]}, {type: f32, count: 1}, {type: f32, count: 1}, {type: i32, count: 5}]
expect: {buffers: {arg1: {values: {file: numba_statistics.arg1.npy}, tolerance: 0}, arg2: {values: {file: numba_statistics.arg2.npy}, tolerance: 0}, arg3: {values: {file: numba_statistics.arg3.npy}, tolerance: 0}}}
