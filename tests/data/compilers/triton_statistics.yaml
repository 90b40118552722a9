source: triton_statistics.ptx
grid: [3]
block: 64
shared_bytes: 2048
args: [{type: f32, count: 768, fill: [3, -1, 4, 1, -5, 2, 6, 0, -2, 5, -3]}, {type: f32, count: 256}, {type: f32, count: 1}, {type: i32, count: 8}]
expect: {buffers: {arg1: {values: {file: triton_statistics.arg1.npy}, tolerance: 0}, arg2: {values: {file: triton_statistics.arg2.npy}, tolerance: 0}, arg3: {values: {file: triton_statistics.arg3.npy}, tolerance: 0}}}
