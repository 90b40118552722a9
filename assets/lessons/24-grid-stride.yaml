format: 2
title: Grid-stride loops and coarsening
summary: Give a thread several elements, and choose well which ones.
cover: 2
knobs:
  blocks: {label: Blocks, values: [8, 4, 2, 1]}
  way: {label: A thread takes, values: {chunks: a chunk, strides: grid strides}}
  each: {label: Elements for each thread, values: [1, 2, 4, 8, 16, 64]}
  n: [1000]
  threads: [64]
scenes:
  small:
    source: 24-grid-stride/strides.cu
    grid: $(blocks)
    block: 4
    args: &small {out: {count: 32, columns: 8}, in: {count: 32, columns: 8, fill: {random: 10}}, n: 32}
  ways:
    source: 24-grid-stride/$(way).cu
    grid: 1
    block: 8
    args: *small
  wide:
    source: 24-grid-stride/$(way).cu
    grid: 1
    block: 32
    args: {out: {count: 256}, in: {count: 256, fill: iota}, n: 256}
  coarse:
    source: 24-grid-stride/strides.cu
    preset: toy
    grid: $(4096 / 64 / each)
    block: 64
    args: {out: {count: 4096}, in: {count: 4096, fill: iota}, n: 4096}
  task:
    source: 24-grid-stride/task.cu
    grid: 2
    block: $(threads)
    args: {out: {count: $(n)}, in: {count: $(n), fill: {random: 100}}, n: $(n)}
steps:
  - title: One element each
    scene: small
    text: |
      So far the [[grid]] has had a thread for every element. Here $(launch.blocks) blocks of $(launch.threads_per_block)
      threads cover 32 numbers, which are drawn in rows of 8.

      This kernel has a loop all the same. It starts at the usual `i`, and goes up by `all`, the number of threads in the
      grid. With this launch, it goes round once.
    at: end
    view: data
    data: {show: owners}
    lines: [for (]

  - title: Shrink the grid
    set: {blocks: 2}
    text: Now there are only $(launch.blocks) blocks, or $(launch.threads) threads, for the same 32 numbers.
    knobs: [blocks]
    at: end
    view: data
    data: {show: owners}
    lane: 1
    ask:
      question: Thread 1 of block 0 starts with element 1. Which does it take next?
      answer: 1 + launch.threads
      choices:
        - {value: 2, why: That one belongs to its neighbour.}
        - {value: 1 + launch.threads_per_block, why: "That is a block further on, and belongs to block 1. The step is the whole grid."}
      then: |
        The grid takes $(launch.threads) numbers, then moves on to the next $(launch.threads). This is a
        [[grid_stride_loop|grid-stride loop]]. Try the other settings: every launch gives the same result.
    claims: ["writing_thread('out', 1 + launch.threads) == 1", "sum('out') == 2 * sum('in')"]

  - title: Why not a chunk each?
    scene: ways
    text: |
      On a CPU, each worker would take one unbroken chunk. Here $(launch.threads) threads share the numbers, and `out` is
      coloured by the thread that writes it.

      Try both ways. Then think of the first trip round the loop: which elements do the threads want **together**?
    knobs: [way]
    at: end
    view: data
    data: {show: owners, colour_by: thread}

  - title: What the memory sees
    scene: wide
    text: |
      A full [[warp]] takes 256 numbers, 8 for each thread. In a grid-stride loop, one load takes
      $(count(with(way = 'strides', access.count), 'sector')).
    knobs: [way]
    at: global load
    view: memory
    ask:
      question: How many sectors does one load take with chunks?
      answer: access.count
      choices:
        - {value: 1, why: "One thread's chunk fits in a sector, but a load is all the lanes at once."}
        - {value: access.least, why: "The lanes want as many numbers as before, but those now lie 8 apart."}
      then: |
        With $(if(way == 'chunks', 'chunks', 'grid strides')), the load takes $(count(access.count, 'sector')). Chunks put a
        [[stride]] between the lanes. A grid stride moves all the lanes on together, so their loads still [[coalescing|coalesce]].

  - title: Doing more in each thread
    scene: coarse
    text: |
      Giving a thread several elements is called [[coarsening]]. Every thread must start, and work out `i` and `all`, before
      it does anything useful. Fewer threads pay that less often.

      We double 4,096 numbers, with smaller and smaller grids.
    runs: each
    charts:
      - {title: Instructions, figure: warp_instructions}
      - {title: Cycles, figure: cycles}
    ask:
      question: With 64 elements for each thread, there are the fewest instructions. Is that launch the fastest?
      choices:
        - label: "Yes"
          right_if: with(each = 64, cycles) <= with(each = 8, cycles)
          why: That launch is one block. It uses one SM, with too few warps to hide any waiting.
        - label: "No"
          right_if: with(each = 64, cycles) > with(each = 8, cycles)
      then: |
        That launch is only $(count(with(each = 64, launch.blocks), 'block')), so most of the chip is idle. Coarsen only while there are
        still enough blocks to fill it.
    claims: ["with(each = 64, warp_instructions) < with(each = 8, warp_instructions)", "with(each = 8, warp_instructions) < warp_instructions"]

  - title: What to remember
    scene: ways
    text: |
      - A grid-stride loop is right for any launch, so the grid's size is yours to tune.
      - Step by the whole grid, so that loads still coalesce.
      - Coarsening shares out a thread's fixed costs, but too much of it leaves the chip idle.
    view: code
    runs: {Chunks: {way: chunks}, Grid strides: {way: strides}}
    lines: [for (]
task:
  title: Outgrow the grid
  scene: task
  text: |
    This kernel finds how far each number is from 50, but it stops when it runs out of threads.

    Make it right for any `n`, and keep its loads coalesced.
  results: [out]
  at_most:
    - {figure: global_load_transactions, limit: 260, label: Sectors loaded}
    - {figure: global_load_requests, limit: 70, label: Loads by warps}
  hints:
    - Turn the `if` into a `for`.
    - The grid has `gridDim.x * blockDim.x` threads.
  solution:
    source: 24-grid-stride/solution.cu
    text: The loop's test is the guard too. It takes $(global_load_transactions) sectors, the fewest that hold the numbers.
  cases: [{n: 1}, {n: 14, threads: 3}, {n: 129}]
  example: {n: 14, threads: 3}
  inputs: [negative, leftovers]
  wrong:
    - {change: {"gridDim.x * blockDim.x": blockDim.x}, fails: race}
    - {change: {"abs(in[i] - 50)": "in[i] - 50"}, fails: wrong_value}
