format: 2
title: Texture memory and its cache
summary: Read a picture by its coordinates, and let the hardware handle neighbours, edges and blending.
cover: 3

knobs:
  wide: {label: The warp's shape, values: {32: a row, 8: 8 by 4, 4: 4 by 8, 1: a column}}
  edge: {label: Beyond the edge, values: [clamp, wrap, mirror, border]}
  filter: {label: Filter, values: [nearest, linear]}
  x: {label: Read at x, values: [0.5, 0.75, 1, 1.25, 1.5, 3.5, 6.5]}
  start: [0]
  step: [0.5]

scenes:
  picture:
    source: 14-textures/zoom.cu
    grid: [4, 4]
    block: [16, 16]
    args:
      out: {count: 4096, columns: 64}
      image: {texture: 14-textures/house.png, type: f32, edge: $(edge), filter: $(filter)}
      start: $(start)
      step: $(step)
  turn:
    source: 14-textures/turn.cu
    grid: 8
    block: 8
    args: {out: {count: 64, columns: 8}, image: {texture: [8, 8], type: f32, fill: iota}}
  tiles:
    source: 14-textures/walk.cu
    grid: 1
    block: [$(wide), $(32 / wide)]
    args: {out: {count: 1024, columns: 32}, image: {texture: 14-textures/house.png, type: f32}}
  array:
    source: 14-textures/array.cu
    grid: 1
    block: [$(wide), $(32 / wide)]
    args: {out: {count: 1024, columns: 32}, image: {count: 1024, columns: 32, fill: {file: 14-textures/house.png}}}
  probe:
    source: 14-textures/probe.cu
    grid: 1
    block: 1
    args:
      out: {count: 1}
      image: {texture: [4, 1], type: f32, fill: [10, 20, 30, 40], edge: $(edge), filter: $(filter)}
      x: $(x)
  halve:
    source: 14-textures/task.cu
    grid: 1
    block: [16, 16]
    args:
      out: {count: 256, columns: 16}
      image: {texture: [32, 32], type: f32, filter: linear, fill: {random: 256}}

steps:
  - title: A picture with coordinates
    text: |
      GPUs were built to draw, and they still have hardware for reading pictures. A [[texture]] is a read-only picture, and
      its elements are called **texels**.

      A kernel gives `tex2D` two coordinates in place of an index, and the [[texture_unit|texture unit]] does the rest. Here
      each thread reads `image` once, to draw one pixel of a copy that is $(1 / step) times as wide.
    scene: picture
    at: end
    view: buffers
    buffers: [image, out]
    as: image

  - title: A quarter turn
    text: |
      This kernel turns a small picture on its side. Each block writes one row of `out`, and reads one **column** of `image`.

      In an ordinary array, a column's numbers would lie a whole row apart, and their loads would not [[coalescing|coalesce]].
      Textures are made for reads like these.
    scene: turn
    at: {event: end, block: 2}
    lane: 1
    view: data
    data: {show: owners}
    claims: ["sum('out') == sum('image')", "element('out', 0) - element('out', 1) == 8"]

  - title: Stored in patches
    text: |
      An array is stored row by row. A texture is stored in small patches, so texels above and below each other are close in
      memory too. The real layouts vary. In this model, a [[sector]] holds a patch 4 texels wide and 2 high.

      This warp reads a rectangle, in which each texel shows its lane's number. That covers whole patches, so it needs only
      $(count(access.count, 'sector')).
    scene: tiles
    set: {wide: 8}
    at: texture read
    view: memory
    claims: [access.count == access.least]

  - title: Down a column
    text: |
      Now the warp's $(now.active_lanes) lanes read one column of the picture. From an ordinary array, that takes
      $(count(with(scene = 'array', global_load_transactions), 'sector')). Remember that each of the texture's sectors is 4
      texels wide and 2 high.
    set: {wide: 1}
    at: texture read
    view: memory
    lines: [float here]
    knobs: [wide]
    ask:
      question: How many sectors does the column take from the texture?
      answer: access.count
      choices:
        - value: access.least
          why: That would need every texel of each patch to be wanted. A column crosses only a part of each.
        - value: now.active_lanes / 4
          why: A row takes that many, since a patch is 4 wide. A column depends on its height.
        - value: now.active_lanes
          why: That is the array's cost. In a texture, a texel shares its sector with one above or below.
      then: |
        This shape takes $(count(access.count, 'sector')). Try the other settings: the compact shapes do best.
    claims: ["with(wide = 8, access.count) < min(access.count, with(wide = 32, access.count))"]

  - title: Good in both directions
    text: |
      Here is one warp's read in each shape. The array is best along a row, and worst down a column. The model's texture pays
      more for a row, and less for the tall shapes.

      So textures suit reads that stay close together in two dimensions, which is called **2D locality**.
    runs: wide
    table:
      Sectors from an array: $(with(scene = 'array', global_load_transactions))
      Sectors from a texture: $(access.count)
    at: texture read
    claims:
      - access.count > with(scene = 'array', global_load_transactions)
      - with(wide = 1, access.count) < with(wide = 1, scene = 'array', global_load_transactions)

  - title: The row below
    text: |
      Texels arrive through the [[texture_cache|texture cache]], which on most of today's GPUs is the L1 itself. This warp has just read
      row 0 from DRAM. Now each lane reads the texel below its own, in row 1, which nobody has asked for yet.
    at: {event: texture read, nth: 2, done: true}
    view: memory
    lines: [float below]
    ask:
      question: Where does row 1 come from?
      choices:
        - label: From the cache
          right_if: access.level != 'DRAM'
        - label: From DRAM
          right_if: access.level == 'DRAM'
          why: In an array it would, a whole row further on. But a patch is two rows high.
      then: |
        Row 1 came along in the same sectors as row 0, so the $(access.level) serves it. Blurs and edge finders read such
        neighbours all the time.

  - title: Off the edge
    text: |
      This tiny texture has four texels, which cover `x` from 0 to 4. Its edge rule is **clamp**, which moves a coordinate
      to the nearest place inside. The kernel reads at `x` = $(x).
    scene: probe
    set: {x: 6.5}
    at: end
    view: data
    data: {show: flow}
    lines: [tex2D]
    ask:
      question: What does the read give?
      choices:
        - label: An out-of-bounds mistake
          right_if: findings > 0
          why: With an array it would be one. A texture has an answer for every coordinate.
        - label: "0"
          right_if: findings == 0 and element('out', 0) == 0
          why: That is another rule, called border. Clamping always lands on a real texel.
        - label: "30"
          right_if: findings == 0 and element('out', 0) == 30
          why: That is another rule, called wrap, which starts again from the left.
        - label: "40"
          right_if: findings == 0 and element('out', 0) == 40
      then: |
        It gives $(element('out', 0)), the last texel. The kernel needs no `if` to guard the edges.

  - title: Four rules for the edge
    text: |
      Now the kernel reads well beyond the picture on every side. The CPU picks the rule when it creates the texture.

      - **Clamp** stretches the edge.
      - **Wrap** repeats the picture.
      - **Mirror** reflects it.
      - **Border** gives zero.

      Try the other settings, and watch `out`. On a real GPU, CUDA offers wrap and mirror only for coordinates that are scaled
      to run from 0 to 1.
    scene: picture
    set: {start: -16, step: 1}
    at: end
    view: buffers
    buffers: [image, out]
    as: image
    knobs: [edge]
    claims: [findings == 0]

  - title: Between two texels
    text: |
      Coordinates are floats. Each texel's centre is half-way across it, so the 10 sits at `x` = 0.5 and the 20 at 1.5. With
      the **linear filter**, a read blends the texels around it, giving more weight to the nearer.
    scene: probe
    set: {x: 1, filter: linear}
    at: end
    view: data
    data: {show: flow}
    lines: [tex2D]
    knobs: [x]
    ask:
      question: What does a read at `x` = $(x) give?
      answer: element('out', 0)
      choices:
        - value: 10
          why: That is the value at the first texel's centre. This read is further along.
        - value: with(filter = 'nearest', element('out', 0))
          why: That is element 1 of an array. But this texel's centre is at 1.5, and the read is short of it.
      then: |
        At `x` = $(x) it gives $(element('out', 0)). The texture unit does the blending, in a single read. To get one texel
        unblended, aim at its centre.

  - title: Smooth enlargement
    text: |
      This kernel enlarges part of the picture $(1 / step) times. With the **nearest** filter, each texel becomes a square.
      With **linear**, each pixel blends the four texels around it.

      Try both. Either way, the warps make $(texture_requests) reads, and the kernel has no code for blending.
    scene: picture
    set: {start: 3, step: 0.25, filter: linear}
    at: end
    view: buffers
    buffers: [image, out]
    as: image
    knobs: [filter]
    claims: ["texture_requests == with(filter = 'nearest', texture_requests)"]

  - title: What to remember
    text: |
      - A texture is a read-only picture, read by coordinates.
      - Its layout and cache favour neighbours in both directions.
      - The hardware handles the edges, and can blend texels. Here a warp reads more texels than it has lanes.
      - For plain reads along rows, an ordinary array does at least as well.
    set: {step: 1, start: 8.25, filter: linear}
    at: texture read
    view: memory
    claims: [access.bytes_wanted / 4 > now.active_lanes]

task:
  title: Let the filter do it
  text: |
    This kernel shrinks a picture by taking the mean of each square of four texels. Its warps make $(texture_requests)
    texture reads. Get the same picture with at most 8.
  scene: halve
  at: texture read
  view: memory
  results: [out]
  tolerance: 1e-3
  at_most: {figure: texture_requests, limit: 8, label: Texture reads by warps}
  hints:
    - A linear filter already blends four texels. Where would it give them equal weights?
    - Read once, at the corner where the four texels meet. It lies half-way between their centres.
  solution:
    source: 14-textures/solution.cu
    text: |
      The point `(u + 1, v + 1)` is equally far from all four centres, so the filter gives their mean. Each warp reads once:
      $(texture_requests) reads in all.
  wrong:
    - {change: {"u + 1, v + 1": "u + 0.5f, v + 0.5f"}, fails: wrong_value}
