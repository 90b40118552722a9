format: 2
title: Shared memory and banks
summary: A tile in shared memory mends a transpose, once its lanes stop queueing at one bank.
cover: 3

knobs:
  stride: {label: Stride, values: [1, 2, 3, 4, 8, 16, 31, 32]}
  columns: {label: Columns in the tile, values: [32, 33]}
  route: [direct, staged]

scenes:
  plain:
    source: 12-shared-memory/plain.cu
    preset: toy  # The oldest GPUs refuse a block this large.
    grid: [2, 2]
    block: [32, 32]
    args: &matrix {out: {count: 4096, columns: 64}, in: {count: 4096, columns: 64, fill: iota}, n: 64}
  tiled:
    source: 12-shared-memory/tiled.cu
    preset: toy
    defines: {COLUMNS: $(columns)}
    grid: [2, 2]
    block: [32, 32]
    args: *matrix
  banks:
    source: 12-shared-memory/banks.cu
    grid: 1
    block: 32
    args: {out: {count: 32}, stride: $(stride)}
  totals:
    source: 12-shared-memory/totals.cu
    grid: 1
    block: 32
    args: {out: {count: 32}, in: {count: 128, fill: 1}}
  staging:
    source: 12-shared-memory/staging.cu
    kernel: $(route)
    grid: 4
    block: 256
    args: {out: {count: 1024}, in: {count: 1024, fill: iota}}
  rows:
    source: 12-shared-memory/task.cu
    grid: 1
    block: 32
    args: {sums: {count: 32}, m: {count: 1024, columns: 32, fill: {random: 100}}}
  small_plain:
    source: 12-shared-memory/small_plain.cu
    grid: [2, 2]
    block: [4, 4]
    args: &eight {out: {count: 64, columns: 8}, in: {count: 64, columns: 8, fill: iota}, n: 8}
  small_tiled:
    source: 12-shared-memory/small_tiled.cu
    grid: [2, 2]
    block: [4, 4]
    args: *eight

steps:
  - title: Rows into columns
    scene: small_plain
    text: |
      To **transpose** a matrix is to turn its rows into columns. Each block moves one square, and turns it over.

      Neighbouring threads read along a row of `in`. So they must write down a column of `out`.
    at: {event: end, block: 1}
    lane: 2
    view: data
    data: {show: owners}

  - title: A stride that will not go away
    text: |
      Now the blocks are 32 × 32. This warp has read along a row, which
      [[coalescing|coalesces]]. But it writes down a column, and the store takes $(count(access.count, 'sector')).

      Swapping `x` and `y` would only move the stride from the store to the load.
    scene: plain
    at: global store
    view: memory
    claims: [access.count > access.least]

  - title: Turn it inside the SM
    text: |
      Each block copies a square [[tile]] into [[shared_memory|shared memory]], row by row. It then reads the tile's columns,
      and writes them out as rows. Both trips to global memory now coalesce.

      Threads read what other threads wrote. So `__syncthreads()`, a [[barrier]], holds each one until its whole block has
      filled the tile.
    scene: small_tiled
    from: {event: global load, block: 1}
    at: {event: global store, block: 1, done: true}
    lane: 2
    view: data
    data: {show: flow}
    lines: [__syncthreads]
    claims: ["with(scene = 'tiled', global_load_bytes + global_store_bytes == global_load_bytes_used + global_store_bytes_used)"]

  - title: Banks
    text: |
      Shared memory has no sectors. Its 4-byte words are dealt out like cards among $(gpu.banks.count) [[bank|banks]], so word
      `i` is in bank `i` modulo $(gpu.banks.count). In one [[pass]], each bank can serve one word.

      This warp writes a row of a 32 × $(columns) tile. The banks are the small boxes along the bottom, and above each stand the
      lanes that want it. Each gets one word, so the store takes $(count(access.count, 'pass')).
    scene: tiled
    at: shared store
    view: memory
    claims: [access.count == access.least]

  - title: Every second word
    text: |
      Here is a simpler kernel. With a stride of 2, the lanes read words 0, 2, 4 and so on, up to 62. No two lanes want the same
      address.
    scene: banks
    set: {stride: 2}
    at: shared load
    view: memory
    lines: ["t * stride"]
    knobs: [stride]
    ask:
      question: How many passes does the load take?
      answer: access.count
      choices:
        - value: 1
          why: Different addresses need not be in different banks. Work out the banks of words 0 and 32.
        - value: 16
          why: Many banks are asked twice, but they all work at once. Only the longest queue counts.
        - value: now.active_lanes
          why: Only lanes that want the same bank have to take turns.
      then: |
        Stride $(stride) takes $(count(access.count, 'pass')). When lanes want different words from one bank, they take
        turns: a [[bank_conflict|bank conflict]]. Try the odd strides.
    claims: ["with(stride = 3, access.count) == 1"]

  - title: All at one word
    text: |
      With a stride of 0, all $(now.active_lanes) lanes read `words[0]`. They all go to the same bank.
    set: {stride: 0}
    at: shared load
    view: memory
    lines: ["t * stride"]
    ask:
      question: How many passes does that take?
      answer: access.count
      choices:
        - value: 2
          why: No pass is needed to copy the word. The lanes all receive it together.
        - value: now.active_lanes
          why: A bank serves one word in each pass, and here only one word is wanted.
      then: |
        The word is read once and handed to every lane, in $(count(access.count, 'pass')). This is a [[broadcast]], and it is
        no conflict.

  - title: Down a column
    text: |
      Back to the transpose. The lanes of a warp differ in `x`, so `tile[x][y]` reads down a column. Each row of the tile is
      `COLUMNS` words long, which is $(columns).
    scene: tiled
    at: shared load
    view: memory
    lines: ["tile[x][y]"]
    ask:
      question: How many passes does reading a column take?
      answer: access.count
      choices:
        - value: 1
          why: The lanes want different words, but those words are $(columns) apart. Which banks are they in?
        - value: 4
          why: The bytes would fill that many sectors, but shared memory counts words in each bank.
      then: |
        A column of this tile takes $(count(access.count, 'pass')). Every row starts in the same bank, so a whole column lies
        in one bank while the others stand idle.

  - title: One spare column
    text: |
      Declare the tile with $(columns) columns, and never use the last. Nothing else changes, but the words of a column are
      now $(columns) apart.
    set: {columns: 33}
    at: shared load
    view: memory
    lines: [__shared__]
    knobs: [columns]
    ask:
      question: How many passes does a column take now?
      answer: access.count
      choices:
        - value: with(columns = 32, access.count)
          why: The lanes read the same elements, but those have moved. Which bank is word $(columns) in?
        - value: columns
          why: The spare column is never read. It only pushes each row along by one bank.
      then: |
        With $(columns) columns it takes $(count(access.count, 'pass')). A spare column is **padding**: it starts each row
        one bank further on than the row before.

  - title: Three transposes
    text: |
      All three give the same matrix. The tile removes the wasted sectors, but its bank conflicts cost time of their own.

      Padding removes those too, for $(with(columns = 33, launch.shared_bytes) - launch.shared_bytes) more bytes in each
      block. In the model, the padded kernel is $(digits(with(scene = 'plain', cycles) / with(columns = 33, cycles), 2))
      times as fast as the plain one.
    runs: {Plain: {scene: plain}, Tiled: {columns: 32}, Padded: {columns: 33}}
    table:
      Sectors stored: $(global_store_transactions)
      Passes to read the tiles: $(shared_load_passes)
    charts: [{title: Cycles, figure: cycles}]
    claims:
      - with(columns = 33, cycles) < min(cycles, with(scene = 'plain', cycles))
      - with(columns = 33, shared_conflict_passes) == 0
      - element('out', 1) == 64 and with(columns = 33, element('out', 1)) == 64 and with(scene = 'plain', element('out', 1)) == 64

  - title: A running total
    text: |
      Here each thread adds four numbers into its own element of a shared array. Every number in `in` is 1.
    scene: totals
    at: finding
    view: memory
    lines: ["+="]
    ask:
      question: What ends up in `out[0]`?
      choices:
        - label: Always 4
          right_if: findings == 0 and element('out', 0) == 4
          why: Only if `total[0]` began at zero, and nothing set it. It may look right in a test, and fail later.
        - label: It could be anything
          right_if: if(findings > 0, finding.kind == 'uninitialized', 0)
        - label: Always 128
          right_if: findings == 0 and element('out', 0) == 128
          why: The array is shared, but each thread adds into a different element.
      then: |
        Shared memory does not start at zero. It holds whatever was left there, so the checks report this read. Write
        `total[t] = 0;` first.

  - title: Two ways to double
    text: |
      Both kernels double each float. `direct` works straight from global memory. `staged` first copies its floats into fast
      shared memory, and has no bank conflicts.
    scene: staging
    runs: route
    charts: [{title: Cycles, figure: cycles}]
    table:
      Sectors loaded: $(global_load_transactions)
      Instructions run by warps: $(warp_instructions)
    ask:
      question: Which finishes first?
      choices:
        - label: "`direct`"
          right_if: cycles < with(route = 'staged', cycles)
        - label: "`staged`"
          right_if: cycles > with(route = 'staged', cycles)
          why: Each float must still come from global memory once. The tile saves no trip.
        - label: They tie
          right_if: cycles == with(route = 'staged', cycles)
          why: The tile is quick, but not free. It adds a store, a barrier and a load.
      then: |
        Staging loses: in the model it takes $(percent(with(route = 'staged', cycles) / cycles - 1)) longer. Each float is
        used once, by the thread that loaded it, so the tile is only a detour.
    claims: ["with(route = 'staged', shared_conflict_passes) == 0"]

  - title: What to remember
    text: |
      - Shared memory pays when a block reuses data, or needs it in another order.
      - Write it before you read it, with a barrier between if threads swap data.
      - Different words in one bank take turns. Lanes that read the same word share it.
      - A spare column spreads a tile's columns over all the banks, as here.
    scene: tiled
    set: {columns: 33}
    at: {event: shared load, warp: 5}
    view: memory

task:
  title: Two faults in a tile
  text: |
    This kernel adds up rows through a tile, so that its loads coalesce. But it trusts the tile to start at zero, and it takes
    $(shared_load_passes + shared_store_passes) passes of the banks.

    Mend both: no mistakes, at most 128 passes, and no more sectors than now.
  scene: rows
  at: {event: shared load, line: "sum +="}
  view: memory
  results: [sums]
  at_most:
    - {figure: shared_load_passes + shared_store_passes, limit: 128, label: Passes of the banks}
    - {figure: global_load_transactions, limit: 128, label: Sectors loaded}
  hints:
    - "`+=` reads before it writes. Does filling the tile need the old value?"
    - In `tile[t][k]`, the lanes differ in `t`. How many words apart are they?
    - Fill the tile with `=`, and give it a spare column.
  solution:
    source: 12-shared-memory/solution.cu
    text: |
      A plain `=` never reads what was left in the tile. With a spare column, each access takes one pass:
      $(shared_load_passes + shared_store_passes) in all.
  wrong:
    - {change: {"tile[row][t] =": "tile[row][t] +="}, fails: uninitialized}
    - {change: {"[33]": "[36]"}, fails: limit}
    - {change: {"tile[t][k]": "tile[k][t]"}, fails: wrong_value}
    - {change: {"__syncthreads();": ""}, fails: race}
