format: 2
title: One thread, then many
summary: Turn a loop into threads, and give each thread its own index.
cover: 4
knobs:
  block: {label: Block, values: [0, 1, 2, 3]}
  items: {label: Items, values: [20, 17, 23, 24, 25]}
  n: [500]
scenes:
  one:
    source: 02-threads/one.cu
    grid: 1
    block: 1
    args: {data: {count: 512}, n: 512}
  many:
    source: 02-threads/many.cu
    grid: 8
    block: 64
    args: {data: {count: 512}, n: 512}
  loop:
    source: 02-threads/one.cu
    grid: 1
    block: 1
    args: {data: {count: 12, fill: {random: 9}}, n: 12}
  small:
    source: 02-threads/many.cu
    grid: 4
    block: 8
    args: {data: {count: 32, fill: {random: 9}}, n: 32}
  short:
    source: 02-threads/many.cu
    grid: $(floor(items / 8))
    block: 8
    args: &items {data: {count: $(items)}, n: $(items)}
  uneven:
    source: 02-threads/many.cu
    grid: $(ceil(items / 8))
    block: 8
    args: *items
  unguarded:
    source: 02-threads/unguarded.cu
    grid: 3
    block: 8
    args: {data: {count: 20}, n: 20}
  task:
    source: 02-threads/task.cu
    grid: $(ceil(n / 128))
    block: 128
    args:
      sum: {count: $(n)}
      a: {count: $(n), fill: {random: 100}}
      b: {count: $(n), fill: {random: 100, seed: 2}}
      n: $(n)
steps:
  - title: An ordinary loop
    scene: loop
    text: |
      This [[kernel]] adds 1 to each item of an array, in a loop.

      To start a kernel is to [[launch]] it. We launch this one with a single [[thread]]. Watch it change the items, one by one.
    from: start
    at: {event: global store, nth: 8, done: true}
    view: data
    data: {show: flow}

  - title: Who runs the loop?
    scene: one
    text: The $(gpu.name) has $(gpu.cores) lanes. We give the loop $(sum('data')) items, which is plenty to share out.
    at: {line: "data[i] + 1", opcode: add.s32, nth: 3}
    highlight: sm
    ask:
      question: How many lanes work on this launch at once?
      answer: now.active_lanes
      choices:
        - {value: gpu.warp_width, why: "A warp has room for that many threads, but we asked for one. Its other lanes stay empty."}
        - {value: gpu.cores, why: "The GPU never shares out a loop for you. It runs just the threads that you ask for."}
      then: Find the one small mark in the first SM. The rest of the chip has nothing to do.

  - title: Replace the loop with threads
    text: |
      In the second kernel the loop has gone. We launch one thread for each item, and each does what one pass of the
      loop did.

      Threads are launched in equal teams, called [[block|blocks]]. All the blocks together are the [[grid]]. The CPU
      starts $(launch.blocks) blocks of $(launch.threads_per_block) threads like this:

      ```
      add_one<<<$(launch.blocks), $(launch.threads_per_block)>>>(data, n);
      ```
    scene: small
    view: code
    runs: {One thread: {scene: loop}, Many threads: {scene: small}}
    lines: [for (int, int i = blockIdx]

  - title: Which item is mine?
    text: |
      All threads run the same code, so each must work out its own `i`. It is told three things, and counting starts
      at 0:

      - `blockIdx.x`: which block it is in
      - `blockDim.x`: how many threads a block has
      - `threadIdx.x`: its place in that block
    set: {block: 2}
    knobs: [block]
    at: {event: global store, block: $(block)}
    view: data
    data: {show: owners}
    lane: 5
    ask:
      question: What is `i` for thread $(now.thread_x) of block $(block)?
      answer: variable('i')
      choices:
        - {value: now.thread_x, why: "That is `threadIdx.x` alone. It starts again in every block, so blocks would all take the same items."}
        - {value: block + now.thread_x, why: "Each earlier block takes $(launch.threads_per_block) items, not one."}
        - {value: (block - 1) * launch.threads_per_block + now.thread_x, why: "Blocks count from 0, so $(block) whole blocks come before this one."}
      then: |
        Skip the earlier blocks, then count on: $(block) × $(launch.threads_per_block) + $(now.thread_x) =
        $(variable('i')). The array is shown before and after. In the lower one, each colour is one block's items, and any blank
        ones are still to be written. Try another block.

  - title: The whole chip joins in
    scene: many
    text: |
      Back to $(launch.threads) items, in $(launch.blocks) blocks of $(launch.threads_per_block) threads. Every block has a place on an SM, and each bar in it is a [[warp]]. The same job takes $(cycles)
      [[cycle|cycles]], or ticks of the chip's clock, in our model.

      The single thread took $(with(scene = 'one', cycles)). That is
      $(round(with(scene = 'one', cycles) / cycles)) times as long.
    from: start
    at: {event: global load, block: 7, wait: 6}
    claims: ["with(scene = 'one', cycles) > 10 * cycles", "sum('data') == with(scene = 'one', sum('data'))"]

  - title: An awkward size
    scene: short
    text: |
      Real data seldom comes in neat sizes. This array has $(items) items, and our blocks have
      $(launch.threads_per_block) threads. We launch `n / 8` blocks. C rounds that down to $(launch.blocks).
    at: end
    view: data
    data: {show: owners}
    ask:
      question: How many items get their 1 added?
      answer: sum('data')
      choices:
        - {value: launch.threads_per_block, why: "That is one block's share. Every block runs the kernel, on items of its own."}
        - {value: items, why: "Each thread takes just one item, and there are fewer threads than items."}
      then: |
        $(launch.blocks) blocks reach $(sum('data')) items, and miss the $(items - sum('data')) dark ones.
        Blocks come only whole, so we must round **up**: `(n + 7) / 8`.

  - title: The end of the last block
    scene: uneven
    text: Rounding up gives us $(launch.blocks) blocks of $(launch.threads_per_block) threads, for $(items) items.
    knobs: [items]
    at: {event: block end, block: $(launch.blocks - 1)}
    view: data
    data: {show: owners}
    lines: [i < n]
    ask:
      question: How many threads have no item?
      answer: launch.threads - sum('data')
      choices:
        - {value: 0, why: "The GPU does not know how long the array is. It starts every thread of every block."}
        - {value: launch.threads_per_block, why: "Some threads of the last block do have an item. Only the rest are spare."}
      then: |
        $(launch.threads) threads for $(items) items leaves $(launch.threads - sum('data')) spare, shown as crosses. The test `i < n`
        makes them skip the work. Such a test is called a **guard**.

  - title: Leave out the test
    scene: unguarded
    text: Here is the same launch, but the line `if (i < n)` has gone.
    at: finding
    view: data
    data: {show: owners}
    ask:
      question: What do the spare threads do now?
      choices:
        - label: Nothing, as the GPU stops them
          right_if: findings == 0
          why: To the GPU, `data` is only an address. As in C, nothing checks an index against the array's length.
        - label: They use memory past the end of the array
          right_if: finding.kind == 'out_of_bounds'
        - label: They go round to the start of the array
          right_if: element('data', 0) > 1
          why: An index does not wrap round. It points at whatever lies after the array.
      then: |
        A real GPU may crash, or quietly spoil other data. Warpwalk checks every access, and reports the mistake.

  - title: The pattern to remember
    scene: uneven
    text: |
      Most kernels start in this way:

      1. Launch a thread for each item, rounding the number of blocks up.
      2. Let each thread work out its own `i`.
      3. Test `i < n`, so that spare threads do nothing.
    view: code
    lines: [int i, i < n]
task:
  title: "Your turn: share out the work"
  scene: task
  text: |
    This kernel adds two arrays. It is launched with $(launch.threads) threads, but the first does everything, which
    takes $(warp_instructions) instructions.

    Give each thread one item. Stay inside the arrays, and within 600 instructions.
  results: [sum]
  at_most: {figure: warp_instructions, limit: 600, label: Instructions given to warps}
  hints:
    - Remove the `if` and the `for`. Each thread needs an `i` of its own instead.
    - "Start with `int i = blockIdx.x * blockDim.x + threadIdx.x;`."
    - There are more threads than items, so add only when `i < n`.
  solution:
    source: 02-threads/solution.cu
    text: The index replaces the loop, and `i < n` holds back the spare threads. It takes $(warp_instructions) instructions.
  cases: [{n: 1}, {n: 12}, {n: 128}, {n: 136}]
  example: {n: 12}
  wrong:
    - {change: {"if (i < n)": ""}, fails: out_of_bounds}
    - {change: {"i < n": "i < 500"}, fails: out_of_bounds}
    - {change: {"blockIdx.x * blockDim.x + ": ""}, fails: unwritten}
    - {change: {"sum[i] =": "sum[i] +="}, fails: wrong_value}
