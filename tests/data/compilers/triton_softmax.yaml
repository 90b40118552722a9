source: triton_softmax.ptx
grid: [2]
block: 128
shared_bytes: 16
args: [{type: f32, count: 200, fill: [3, -1, 4, 1, -5, 2, 6, 0, -2, 5, -3]}, {type: f32, count: 200}, 100]
expect: {buffers: {arg1: {values: {file: triton_softmax.arg1.npy}, tolerance: 1e-06}}}
