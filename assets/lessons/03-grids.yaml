format: 2
title: Grids in two and three dimensions
summary: Give each pixel a thread, and find its place in memory and in a warp.
cover: 1
knobs:
  wide:
    label: Block
    values: {8: 8 × 8, 4: 4 × 16, 16: 16 × 4, 32: 32 × 2}
  layers: {label: Layers, values: [1, 2, 3, 4, 5]}
  side:
    label: Block
    values: {4: 4 × 4, 6: 6 × 6, 8: 8 × 8, 10: 10 × 10, 16: 16 × 16}
  width: [27]
  height: [13]
  pitch: [32]
scenes:
  tiles:
    source: 03-grids/tiles.cu
    grid: [$(32 / wide), $(wide / 4)]
    block: [$(wide), $(64 / wide)]
    args: {image: {count: 512, columns: 32}, width: 32}
  flat:
    source: 03-grids/flat.cu
    grid: [2, 2]
    block: [5, 3]
    args: {image: {count: 60, columns: 10}, width: 10}
  pitched:
    source: 03-grids/pitched.cu
    grid: [2, 2]
    block: [4, 4]
    args: {image: {count: 56, columns: 8, fill: -1}, width: 6, height: 7, pitch: 8}
  box:
    source: 03-grids/box.cu
    grid: 1
    block: [4, 4, $(layers)]
    args: {cells: {count: $(16 * layers), columns: 16}}
  task:
    source: 03-grids/task.cu
    grid: [$(ceil(width / side)), $(ceil(height / side))]
    block: [$(side), $(side)]
    args:
      image: {count: $(pitch * height), columns: $(pitch), fill: {random: 256}}
      width: $(width)
      height: $(height)
      pitch: $(pitch)
steps:
  - title: A thread for each pixel
    scene: tiles
    text: |
      A picture has columns and rows, so a [[block]] and a [[grid]] may have them too. Each block then covers one tile
      of the picture.

      Here $(launch.blocks) blocks of $(wide) × $(launch.threads_per_block / wide) threads each paint one tile.
      Try another shape of block.
    knobs: [wide]
    at: end
    view: data
    data: {show: owners}

  - title: The same formula, twice
    text: |
      A thread finds its column `x` just as it found `i` before. It finds its row `y` in the same way, from
      the `.y` of each name.

      Positions are written (x, y): across first, then down.
    at: {event: global store, block: 6}
    view: data
    data: {show: owners}
    lane: 29
    lines: [int x, int y]
    ask:
      question: Which pixel belongs to thread ($(now.thread_x), $(now.thread_y)) of block (2, 1)?
      choices:
        - label: ($(now.thread_x), $(now.thread_y))
          right_if: variable('x') == now.thread_x and variable('y') == now.thread_y
          why: That is its place inside its own tile. Add the tiles to its left and above it.
        - label: ($(2 * wide + now.thread_x), $(wide + now.thread_y))
          right_if: variable('x') == 2 * wide + now.thread_x and variable('y') == wide + now.thread_y
        - label: ($(2 + now.thread_x), $(1 + now.thread_y))
          right_if: variable('x') == 2 + now.thread_x and variable('y') == 1 + now.thread_y
          why: Each earlier tile is $(wide) pixels across and down, so multiply the block's index by that first.
      then: |
        Across, 2 × $(wide) + $(now.thread_x) = $(variable('x')). Down, 1 × $(wide) + $(now.thread_y) = $(variable('y')).
        The sums under the picture are this thread's own.

  - title: Memory is one long line
    scene: flat
    text: |
      Memory has no rows. A picture is stored flattened: all of row 0, then all of row 1, and so on. This one is 10
      pixels wide and 6 high.
    at: end
    view: data
    data: {show: owners}
    lane: 13
    lines: [int i]
    ask:
      question: At which index `i` is the pixel (3, 2)?
      answer: element('image', 2 * 10 + 3)
      choices:
        - {value: 3 * 2, why: "Then (3, 2) and (2, 3) would share a place. Count the whole rows above the pixel first."}
        - {value: 2 * 6 + 3, why: "That multiplies by the height. Each row that we skip is one width long."}
        - {value: 3 * 10 + 2, why: "That is the pixel (2, 3). It is `y` that counts the rows."}
      then: |
        Each pixel shows its own index. Skip `y` whole rows, then go `x` along: `y * width + x`. The pixel below is always one width further on.

  - title: Threads line up too
    scene: tiles
    text: |
      A [[warp]] is also one line, of $(gpu.warp_width) threads. A thread's place in it is its [[lane]].

      The block is flattened like the picture, row after row, and then cut into warps.
    at: {line: int y, opcode: add.s32}
    view: warp
    instructions: false
    lane: 10
    ask:
      question: In this block of $(wide) × $(wide), which thread (x, y) is in lane $(now.lane) of the first warp?
      choices:
        - label: (10, 0)
          right_if: now.thread_x == 10 and now.thread_y == 0
          why: A row of this block has only $(wide) threads. The warp carries on with the next row.
        - label: (1, 2)
          right_if: now.thread_x == 1 and now.thread_y == 2
          why: That counts down the columns. It is x that changes from one lane to the next.
        - label: (2, 1)
          right_if: now.thread_x == 2 and now.thread_y == 1
      then: |
        The warp is working out `y`. Read the green results: `y` goes up by one after every $(wide) lanes, each time
        that `x` starts again from 0.

  - title: A warp's patch of the picture
    text: |
      The yellow patch is one warp's. It and the other bright patch make up one block. With rows of $(wide) threads, a warp's $(gpu.warp_width)
      lanes cover $(count(gpu.warp_width / wide, 'row')).

      Change the block's shape, and the patch changes with it. That will matter when we come to the cost of memory.
    knobs: [wide]
    at: end
    view: data
    data: {show: owners, colour_by: warp}

  - title: A third dimension
    scene: box
    set: {layers: 3}
    text: |
      For a volume, such as a body scan, blocks and grids also have a `.z`. This block is 4 × 4 × $(layers). Lanes
      count through x first, then y, then z.

      So lane $(now.lane) holds thread ($(now.thread_x), $(now.thread_y), $(now.thread_z)). Click along the green lanes,
      and watch `threadIdx` count.
    at: global store
    view: lane
    lane: 27
    claims: ["variable('i') == now.lane"]

  - title: Cutting a block into warps
    set: {layers: 3}
    text: This block has 4 × 4 × $(layers) = $(launch.threads_per_block) threads, and a warp has $(gpu.warp_width) lanes.
    knobs: [layers]
    at: {event: global store, warp: $(launch.warps_per_block - 1)}
    view: multiprocessor
    highlight: warp
    ask:
      question: How many lanes of the block's last warp are empty?
      answer: gpu.warp_width - now.present_lanes
      choices:
        - {value: 0, why: "Warps do not shrink to fit, and a warp never takes threads from another block."}
        - {value: gpu.warp_width, why: "A warp with no thread at all is never made. The last one holds what is left over."}
      then: |
        A block of $(launch.threads_per_block) is $(count(launch.warps_per_block, 'warp')) with
        $(gpu.warp_width - now.present_lanes) empty lanes. Empty lanes do no work, yet a part-filled warp needs as many
        instructions as a full one. Which numbers of layers waste nothing?

  - title: Rows with padding
    scene: pitched
    text: |
      Memory is read fastest in whole, aligned pieces, so rows are often padded to a round length, called the **pitch**.
      This picture is 6 pixels wide, with a pitch of 8.
    at: end
    view: data
    data: {show: owners}
    lane: 8
    lines: [x < width]
    ask:
      question: At which index does the row with `y` = 2 start?
      answer: element('image', 2 * 8)
      choices:
        - {value: 2 * 6, why: "That skips two rows of pixels, but not the padding after each."}
        - {value: 8 + 6, why: "Every row is padded, so both of the rows above take a whole pitch."}
      then: |
        The two crossed columns are padding, which no thread touches. The crossed row is spare threads, below the picture.
        Use the **width** to test `x`, and the **pitch** to skip rows.
    claims: ["element('image', 6) == -1", findings == 0]

  - title: What to remember
    text: |
      - Use the index formula once for each dimension, and test each against its edge.
      - A pixel lies at `y * pitch + x`. With no padding, the pitch is the width.
      - Lanes count through x, then y, then z.
      - Make a block's threads a multiple of $(gpu.warp_width).
    view: code
    lines: [x < width, int i]
task:
  title: "Your turn: mend the negative"
  scene: task
  set: {side: 6}
  knobs: [side]
  text: |
    The kernel should change every pixel and leave the padding alone, but it has two mistakes. In the small example, the
    last two columns are padding. The full picture is $(width) pixels wide and $(height) high, with a pitch of $(pitch).

    Mend them, and choose a block that leaves no empty lanes.
  results: [image]
  at_most: {figure: launch.warps_per_block * gpu.warp_width - launch.threads_per_block, limit: 0, label: Empty lanes in a block}
  hints:
    - The grid is rounded up in both directions, so there are spare threads below the picture too.
    - Which of `width` and `pitch` is the distance from one row to the next?
    - Multiply the block's two sides. Is that a multiple of $(gpu.warp_width)?
  solution:
    source: 03-grids/solution.cu
    set: {side: 8}
    text: |
      Test `y` as well as `x`, and skip rows by `pitch`. A block of $(side) × $(side) fills exactly
      $(count(launch.warps_per_block, 'warp')).
  cases: [{width: 1, height: 1, pitch: 1}, {width: 6, height: 3, pitch: 8}, {width: 8, height: 17, pitch: 8}]
  example: {width: 6, height: 3, pitch: 8}
  inputs: [equal]
  wrong:
    - {change: {"x < width": "x < pitch"}, fails: spoilt}
    - {change: {"y * pitch": "y * width"}, fails: spoilt}
    - {change: {" && y < height": ""}, fails: out_of_bounds}
