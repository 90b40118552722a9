source: k.ptx
grid: 1
block: [8, 2]
shared_bytes: 16
args: {a: {type: f32, count: 6, fill: {file: matrix.npy}}, b: {texture: palette.png, edge: [wrap, clamp], filter: linear, normalised_values: true}, n: 0x10, s: [{type: i32, value: 1}, {type: u8, count: 4, fill: {random: 9, seed: 2}}]}
variables: {table: [1, 2], raw: {type: u16, fill: iota}}
expect: {findings: none, buffers: {a: {values: iota, tolerance: 1e-3}}, at_most: {cycles: 1e6}}
