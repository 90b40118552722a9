source: k.ptx
buffers: {x: &x {type: f16, count: 8, columns: 4, fill: 1.5, pinned: true}, y: *x, t: {texture: [2, 2], channels: 2}}
steps:
- allocate: [x, y]
- {copy_in: x, stream: 1, offset: 2, bytes: 4, fill: 3, type: u8}
- {set: y, offset: 8, points_to: {buffer: x, offset: 2}}
- {launch: k, grid: 1, block: 4, repeat: 2, stream: 2, args: [x, {sampler: linear}, 1.5, {type: f64, value: [1, 2]}]}
- {record: e, stream: 2}
- wait: {event: e, stream: 1}
- copy_out: y
- wait
- read: y
- free: x
show_launch: 1
