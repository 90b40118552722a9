source: triton_layer_norm.ptx
grid: [2]
block: 64
shared_bytes: 8
args: [{type: f16, count: 256, fill: [3, -1, 4, 1, -5, 2, 6, 0, -2, 5, -3]}, {type: f16, count: 256}]
expect: {buffers: {arg1: {values: {file: triton_layer_norm.arg1.npy}, tolerance: 0.002}}}
