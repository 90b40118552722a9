format: 2
title: Hopper
summary: The H100 copies whole tiles while its threads compute, and lets blocks share their memory.
cover: 5
knobs:
  way: {label: The tile is filled by, values: {threads: the threads, bulk: a bulk copy}}
  blocks: [4]
  threads: [32]
scenes:
  rows:
    source: 32-hopper/$(way).cu
    preset: h100
    build: optimised
    grid: 1
    block: 32
    args: &rows {out: {count: 32}, in: {count: 1024, columns: 32, fill: {random: 10}}}
  hasty:
    source: 32-hopper/hasty.cu
    preset: h100
    grid: 1
    block: 32
    args: *rows
  pair:
    source: ../examples/cluster.cu
    preset: h100
    grid: 8
    block: 32
    cluster: 2
    args: {out: {count: 256}}
  task:
    source: 32-hopper/task.cu
    grid: $(blocks)
    block: $(threads)
    cluster: 2
    args:
      out: {count: $(blocks / 2 * threads), columns: $(threads)}
      in: {count: $(blocks * threads), columns: $(threads), fill: {random: 10}}
  slow:
    source: 32-hopper/$(way).cu
    preset: toy
    build: optimised
    grid: 1
    block: 32
    args: *rows
steps:
  - title: Threads as porters
    scene: rows
    text: |
      This block adds up `in` a quarter at a time, through a [[tile]]. The second quarter is lit. To fill the tile, each thread works out addresses, loads numbers into its
      registers, and stores them again.

      That takes $(count(global_load_requests, 'load')) and $(count(shared_store_requests, 'store')) in all, and no adding goes on
      meanwhile. Hopper, the H100's generation, has a unit for this job.
    at: {event: barrier release, nth: 3}
    view: data
    data: {show: flow}

  - title: A bulk copy
    set: {way: bulk}
    text: |
      A [[bulk_copy|bulk copy]] moves a whole stretch from global to shared memory, without using registers. NVIDIA calls the unit
      that does it the Tensor Memory Accelerator, or TMA.
    at: {opcode: cp.async.bulk, nth: 1, wait: 1}
    view: multiprocessor
    lines: ["fetch(tile[0]"]
    ask:
      question: How many threads does it take to start a copy of 256 floats?
      answer: now.active_lanes
      choices:
        - {value: 32, why: "The lanes do not carry the numbers. Look at the `if` before `fetch`."}
        - {value: 256, why: The order only names two addresses and a size.}
      then: One thread gives the order, and goes straight on. The copy is under way in the row above the memories.
    claims: [now.active_lanes == 1]

  - title: Under the arithmetic
    scene: slow
    set: {way: bulk}
    text: |
      There are two tiles, for [[double_buffering|double buffering]]. The next quarter is ordered before this one is added up, so some of its
      wait passes during useful work.

      Green is work. Purple is a wait for a copy. Try the threads, whose waits for loads are orange. On the Toy
      GPU, which has bulk copies too, this setting takes $(cycles) cycles.
    knobs: [way]
    at: end
    view: timeline
    claims: ["cycles < with(way = 'threads', cycles)", "sum('out') == sum('in')", findings == 0]

  - title: Has it arrived?
    scene: hasty
    text: |
      A copy reports to an [[async_barrier|mbarrier]], which counts the bytes as they land. This kernel does not wait for that.
      It calls `__syncthreads()` instead.
    at: finding
    view: memory
    lines: ["Is this enough"]
    ask:
      question: Is that enough?
      choices:
        - label: Yes, thread 0 has reached the barrier
          right_if: findings == 0
          why: Thread 0 has only given the order. The copy is no thread, so the barrier does not wait for it.
        - label: No, the tile may still be filling
          right_if: findings > 0
      then: The write at the top is the copy that thread 0 ordered, and reading the tile races with it. Only the mbarrier knows when it has ended.

  - title: Blocks in a cluster
    scene: pair
    text: |
      Hopper also lets a few blocks form a [[block_cluster|cluster]]. They are sure to run at the same time, on SMs that lie
      close together. Here each cluster is a pair, and the first is ringed at the top left.

      So they can wait for each other with `sync()`, and even read
      [[distributed_shared_memory|each other's shared memory]].
    at: {event: global store}
    view: chip
    lines: [pair.sync, map_shared_rank]
    claims: [findings == 0, "element('out', 5) == 105"]

  - title: What to remember
    scene: rows
    text: |
      - One thread can order a whole tile, and the copy runs under the arithmetic.
      - Wait for a copy at its own barrier.
      - A cluster is a level between the block and the grid.

      Older GPUs and other makers' have neither bulk copies nor clusters, so such kernels do not travel.
    runs: {Threads copy: {way: threads}, Bulk copies: {way: bulk}}
    charts:
      - {title: "Instructions, added up over the lanes", figure: thread_instructions}
      - {title: Cycles, figure: cycles}
task:
  title: Wait for the neighbour
  scene: task
  text: |
    The first block of each cluster adds the second block's tile to its own. But the kernel waits only for a block's own threads.

    Mend it. A block's shared memory ends with the block, so there are **two** things to wait for.
  results: [out]
  hints:
    - "`pair.sync()` is a barrier for the whole cluster."
    - A block must not end while its neighbour may still be reading its tile.
  solution:
    source: 32-hopper/solution.cu
    text: The first barrier says that both tiles are full. The second keeps each alive until it has been read.
  cases: [{blocks: 2, threads: 1}, {blocks: 4, threads: 6}]
  example: {blocks: 4, threads: 6}
  wrong:
    - {change: {"}\n  pair.sync();": "}"}, fails: invalid_access}
    - {change: {"+ t];\n  pair.sync();": "+ t];\n  __syncthreads();"}, fails: race}
