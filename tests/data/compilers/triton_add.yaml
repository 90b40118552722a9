source: triton_add.ptx
grid: [2]
block: 64
shared_bytes: 0
args: [{type: f32, count: 400, fill: [3, -1, 4, 1, -5, 2, 6, 0, -2, 5, -3]}, {type: f32, count: 400, fill: [3, -1, 4, 1, -5, 2, 6, 0, -2, 5, -3]}, {type: f32, count: 400}, 400]
expect: {buffers: {arg2: {values: {file: triton_add.arg2.npy}, tolerance: 0}}}
