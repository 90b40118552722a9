source: numba_wave.ptx
grid: [2]
block: [32]
args: [{type: f64, count: 50, fill: [3, -1, 4, 1, -5, 2, 6, 0, -2, 5, -3]}, 7.5, {type: f64, count: 50}, 50]
expect: {buffers: {arg2: {values: {file: numba_wave.arg2.npy}, tolerance: 1e-14}}}
