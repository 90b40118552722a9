format: 2
title: A fast matrix product
summary: Register tiles, wide loads and double buffering, each a rung up the roofline.
cover: 2
knobs:
  rung: {label: Kernel, values: {tiles: Tiles, patches: Patches, wide: Wide loads, double: Two buffers}}
  n: [16]
scenes:
  one:
    source: 29-fast-product/one.cu
    grid: 1
    block: [6, 6]
    args: &six
      c: {count: 36, columns: 6}
      a: {count: 36, columns: 6, fill: {random: 4}}
      b: {count: 36, columns: 6, fill: {random: 4, seed: 2}}
      n: 6
  patch:
    source: 29-fast-product/four.cu
    grid: 1
    block: [3, 3]
    args: *six
  big:
    source: 29-fast-product/$(rung).cu
    preset: toy
    build: optimised
    grid: ["$(if(rung == 'tiles', 8, 2))", "$(if(rung == 'tiles', 8, 2))"]
    block: [8, 8]
    args:
      c: {count: 4096, columns: 64}
      a: {count: 4096, columns: 64, fill: {random: 4}}
      b: {count: 4096, columns: 64, fill: {random: 4, seed: 2}}
      n: 64
  task:
    source: 29-fast-product/task.cu
    grid: 1
    block: [$(n / 2), $(n / 2)]
    args:
      c: {count: $(n * n), columns: $(n)}
      a: {count: $(n * n), columns: $(n), fill: {random: 5}}
      b: {count: $(n * n), columns: $(n), fill: {random: 5, seed: 2}}
      n: $(n)
steps:
  - title: Two loads for one multiply
    scene: one
    text: |
      A thread that makes one cell of `c` reads a row and a column: $(sources('c', 14)) numbers, for $(sources('c', 14) / 2)
      multiplications.

      A [[tile]] moves those reads to shared memory, but does not make them fewer. The lanes still spend more time fetching than
      multiplying.
    at: end
    lane: 14
    view: data
    data: {show: owners, colour_by: thread}

  - title: A patch for each thread
    scene: patch
    text: |
      Now a thread makes a 2 × 2 patch, and keeps its four sums in [[registers]]. For each `k` it loads two numbers of `a` and two
      of `b`. The patch is a [[register_tile|register tile]].
    at: end
    lane: 4
    view: data
    data: {show: owners, colour_by: thread}
    ask:
      question: How many multiplications do those four loads feed?
      answer: float_operations / 2 / launch.threads / 6
      choices:
        - {value: 2, why: "That pairs them off. But each number of `a` meets both numbers of `b`."}
        - {value: 16, why: "There is one for each cell of the patch."}
      then: Twice the loads feed four times the work. With a 4 × 4 patch, 8 loads feed 16 multiplications.
    claims: ["sum('c') == with(scene = 'one', sum('c'))"]

  - title: Patches on top of tiles
    scene: big
    set: {rung: patches}
    text: |
      For 64 × 64 matrices, both kernels here use shared tiles and blocks of 8 × 8 threads. In the second, each thread makes a
      4 × 4 patch, so a block covers 32 × 32 cells.

      Both kinds of load fall. The shared ones fall most, since the compiler also joins loads of neighbouring numbers.

      The price is registers: about $(launch.registers) for each thread, up from
      $(with(rung = 'tiles', launch.registers)).
    runs: {Tiles: {rung: tiles}, Patches: {rung: patches}}
    charts:
      - {title: Loads from shared memory, figure: shared_load_requests}
      - {title: Loads from global memory, figure: global_load_requests}
    claims: [findings == 0, "sum('c') == with(rung = 'tiles', sum('c'))"]

  - title: Wide loads
    set: {rung: wide}
    text: |
      Each thread copies four numbers of each matrix into the tiles. If they lie side by side, one `float4` load can fetch all four.
      In the code, `four(...)` treats them as one `float4`.

      The patches made $(with(rung = 'patches', global_load_requests)) loads from global memory.
    at: global load
    view: memory
    lines: ["four(ta"]
    ask:
      question: How many are there with `float4`?
      answer: global_load_requests
      choices:
        - {value: "with(rung = 'patches', global_load_requests)", why: "The bytes are the same, but each instruction now brings four times as many."}
        - {value: "with(rung = 'patches', global_load_requests) / 16", why: "A `float4` is 16 bytes, but only four numbers."}
      then: The same bytes travel, with a quarter of the loads. Each address must be a multiple of 16.
    claims: [findings == 0, "sum('c') == with(rung = 'patches', sum('c'))"]

  - title: Load the next while using this
    set: {rung: double}
    text: |
      With so much work in each thread there are few warps, and little hides the wait for each tile.

      With [[double_buffering|double buffering]] there are two sets of tiles. The kernel asks for the next, and multiplies
      with the present one meanwhile. The wait for global memory, added up over all the warps, falls from
      $(with(rung = 'wide', stall_memory)) cycles to $(stall_memory).
    runs: {Wide loads: {rung: wide}, Two buffers: {rung: double}}
    charts:
      - {title: Cycles that warps wait for global memory, figure: stall_memory}
      - {title: Cycles for the whole kernel, figure: cycles}
    claims: [findings == 0, "sum('c') == with(rung = 'wide', sum('c'))", "stall_memory < with(rung = 'wide', stall_memory)"]

  - title: Up the roofline
    set: {rung: double}
    text: |
      These kernels do the same arithmetic. Patches move the dot the most. The top dot adds both wide loads and two buffers. In the
      model, it is $(digits(with(rung = 'tiles', cycles) / cycles, 2)) times as fast as tiles alone.

      **Remember:** reuse each number at every level, from DRAM down to registers. Libraries such as cuBLAS are built in just this way.
    at: end
    view: roofline
    runs: {Tiles: {rung: tiles}, Patches: {rung: patches}, Two buffers: {rung: double}}
    claims: ["cycles < with(rung = 'patches', cycles)", "with(rung = 'patches', cycles) < with(rung = 'tiles', cycles)"]
task:
  title: Share the loads
  scene: task
  text: |
    Each thread here makes a 2 × 2 patch, but one cell after another. So it loads everything twice, and the warps make
    $(global_load_requests) loads.

    Work on all four cells together, with at most 128 loads.
  results: [c]
  at_most: {figure: global_load_requests, limit: 128, label: Loads by warps}
  hints:
    - Keep four sums, and make the loop over `k` the outermost.
    - For each `k`, load two numbers of `a` and two of `b` into variables. Then do four multiplications.
  solution:
    source: 29-fast-product/four.cu
    text: Every number that is loaded now serves two cells, which halves the loads to $(global_load_requests).
  cases: [{n: 2}, {n: 4}]
  example: {n: 4}
  inputs: [negative, leftovers]
  wrong:
    - {change: {"c01 += a0 * b1": "c01 += a1 * b0"}, fails: wrong_value}
