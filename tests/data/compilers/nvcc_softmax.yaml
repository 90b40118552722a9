source: nvcc_softmax.ptx
grid: 2
block: 64
args: [{type: f32, count: 128, fill: [3, -1, 4, 1, -5, 2, 6, 0, -2, 5, -3]}, {type: f32, count: 128}]
expect: {buffers: {arg1: {values: {file: nvcc_softmax.arg1.npy}, tolerance: 1e-06}}}
