format: 2
title: Sparse data
summary: Store only what is not zero, then share out rows of very different lengths.
cover: 2
knobs:
  way: {label: Each row gets, values: {thread: a thread, warp: a warp}}
  length: {label: Numbers in a row, values: [2, 128]}
  scale: [20]
scenes:
  small:
    source: 28-sparse/thread.cu
    grid: 1
    block: 4
    args:
      y: {count: 4}
      start: [0, 3, 4, 8, 9]
      column: [0, 2, 5, 1, 0, 1, 3, 4, 5]
      value: [3, 1, 2, 4, 1, 5, 2, 1, 3]
      x: [1, 2, 3, 4, 5, 6]
  dense:
    source: 28-sparse/dense.cu
    grid: 1
    block: 4
    args:
      y: {count: 4}
      m: {columns: 6, fill: [3, 0, 1, 0, 0, 2, 0, 4, 0, 0, 0, 0, 1, 5, 0, 2, 1, 0, 0, 0, 0, 0, 0, 3]}
      x: [1, 2, 3, 4, 5, 6]
  uneven:
    source: 28-sparse/$(way).cu
    preset: toy
    grid: $(if(way == 'warp', 32, 1))
    block: 32
    args:
      y: {count: 32}
      start: [0, 4, 8, 12, 16, 20, 24, 28, 32, 36, 168, 172, 176, 180, 184, 188, 192, 196, 200, 204, 208,
        212, 216, 220, 224, 228, 232, 236, 240, 244, 248, 252, 256]
      column: {count: 256, fill: {random: 256}}
      value: {count: 256, fill: 1}
      x: {count: 256, fill: 1}
  even:
    source: 28-sparse/$(way).cu
    preset: toy
    grid: $(if(way == 'warp', 32, 1))
    block: 32
    args:
      y: {count: 32}
      start: [0, $(1*length), $(2*length), $(3*length), $(4*length), $(5*length), $(6*length), $(7*length),
        $(8*length), $(9*length), $(10*length), $(11*length), $(12*length), $(13*length), $(14*length),
        $(15*length), $(16*length), $(17*length), $(18*length), $(19*length), $(20*length), $(21*length),
        $(22*length), $(23*length), $(24*length), $(25*length), $(26*length), $(27*length), $(28*length),
        $(29*length), $(30*length), $(31*length), $(32*length)]
      column: {count: $(32 * length), fill: {random: 8}}
      value: {count: $(32 * length), fill: 1}
      x: {count: 8, fill: 1}
  task:
    source: 28-sparse/task.cu
    grid: 4
    block: 32
    args:
      y: {count: 4}
      start: [0, $(2 * scale), $(2 * scale), $(2 * scale + 1), $(7 * scale + 1)]
      column: {count: $(7 * scale + 1), fill: {random: 6}}
      value: {count: $(7 * scale + 1), fill: {random: 10, seed: 2}}
      x: {count: 6, fill: {random: 10, seed: 3}}
steps:
  - title: Mostly zeros
    scene: dense
    text: |
      To multiply the matrix `m` by the vector `x`, multiply each row by `x`, number by number, and add up. Here a thread does each
      row, and the white cells are thread 2's.

      Most of this matrix is 0. In a map of roads, or of links between web pages, nearly all of it would be. Such a matrix is
      [[sparse_matrix|sparse]].
    at: end
    lane: 2
    view: data
    data: {show: owners, colour_by: thread}

  - title: Keep only the rest
    scene: small
    text: |
      The **CSR** layout, for compressed sparse rows, keeps three arrays:

      - `value` has the numbers that are not 0, row after row.
      - `column` says where each of them stood.
      - `start` says where each row begins in those two.
    at: end
    lane: 2
    view: data
    data: {show: owners, colour_by: thread}
    ask:
      question: "`start` is 0, 3, 4, 8, 9. How many numbers has row 2?"
      answer: sources('y', 2) / 2
      choices:
        - {value: 1, why: "That is row 1, from 3 to 4. Rows count from 0."}
        - {value: 8, why: "That is where the next row begins. Take away where this one does."}
      then: |
        Row 2 is the white stretch, from `start[2]` up to `start[3]`. Its thread reads `x[column[k]]`, which is a [[gather]], and
        gets $(element('y', 2)) as before.
    claims: ["sum('y') == with(scene = 'dense', sum('y'))"]

  - title: One long row
    scene: uneven
    text: One [[warp]] now takes 32 rows. Row 9 has $(element('y', 9)) numbers, and all the others have $(element('y', 0)).
    at: {line: "sum +=", opcode: add.s32, nth: 12}
    lane: 9
    view: warp
    instructions: false
    ask:
      question: How many lanes are at work from the fifth trip round the loop onwards?
      answer: now.active_lanes
      choices:
        - {value: 0, why: Row 9 still has far to go.}
        - {value: 32, why: "A lane whose row has ended cannot help with another's."}
      then: The warp goes round as often as its longest row. Over the whole run, $(percent(lane_use)) of its lanes are at work.

  - title: A warp for each row
    set: {way: warp}
    text: |
      Instead, give every row a whole warp. Its lanes take 32 numbers at a time, and add up their sums with
      [[shuffle|shuffles]].

      This is row 9. It now needs $(ceil(element('y', 9) / 32)) trips, and its loads of `value` [[coalescing|coalesce]]. The row
      starts in the middle of a sector, which costs one more.
    at: {line: "sum +=", event: global load, block: 9}
    view: memory
    claims: ["sum('y') == with(way = 'thread', sum('y'))", findings == 0]

  - title: Short rows
    scene: even
    text: |
      Now all 32 rows have the same length. We try rows of 2 numbers and of 128.
    knobs: [length]
    runs: {A thread each: {way: thread}, A warp each: {way: warp}}
    charts:
      - {title: Instructions, figure: warp_instructions}
      - {title: Sectors loaded, figure: global_load_transactions}
    ask:
      question: For rows of 2, which needs fewer instructions?
      choices:
        - label: A thread for each row
          right_if: warp_instructions < with(way = 'warp', warp_instructions)
        - label: A warp for each row
          right_if: warp_instructions >= with(way = 'warp', warp_instructions)
          why: Thirty of its lanes have no number, and every row still pays for five shuffles.
      then: Now try long rows. The gap in instructions narrows, and the warp wins by far in sectors.
    claims: ["with(length = 128, global_load_transactions > 3 * with(way = 'warp', global_load_transactions))"]

  - title: What to remember
    scene: uneven
    text: |
      - A sparse layout leaves out the zeros, and pays with an index for each number.
      - Uneven rows become idle lanes.
      - Give short rows a thread, and long rows a warp. The best kernel depends on the **data**.
    view: code
    runs: {A thread for each row: {way: thread}, A warp for each row: {way: warp}}
    lines: ["for (int k"]
task:
  title: Wake the other lanes
  scene: task
  text: |
    Each row has a block of 32 threads, but thread 0 does it all, with $(global_load_requests) loads. Share the row out, so that
    the warps make at most 60.

    An empty row must give 0.
  results: [y]
  at_most: {figure: global_load_requests, limit: 60, label: Loads by warps}
  hints:
    - Lane `t` starts at `start[row] + t`, and goes up by 32.
    - Add up the lanes' sums with `__shfl_down_sync`. Every lane must take part, so none may return early.
  solution:
    source: 28-sparse/warp.cu
    text: The warp takes its row 32 numbers at a time, with $(global_load_requests) loads in all.
  cases: [{scale: 1}]
  example: {scale: 1}
  inputs: [equal, largest first, leftovers]
  wrong:
    - {change: {"x[column[k]]": "x[k % 6]"}, fails: wrong_value}
    - {change: {"  for (int k": "  if (start[row] == end) return;\n  for (int k"}, fails: unwritten}
