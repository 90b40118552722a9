format: 2
title: Blocks onto multiprocessors
summary: Blocks queue for a slot, run in waves, and keep to no order.
cover: 4
knobs:
  blocks: {label: Blocks, values: [24, 4, 8, 9, 16, 17]}
  seed:
    label: Order
    values: {0: Plain, 1: Seed 1, 2: Seed 2, 3: Seed 3, 4: Seed 4}
  card:
    label: GPU
    values: {toy: Toy GPU, c2050: Tesla C2050, h100: H100}
  threads: {label: Threads in a block, values: [32, 64, 96, 128, 256]}
  n: [600]
scenes:
  # Shared memory, unlike a large block, limits the slots without making blocks compete for lanes.
  grow:
    source: 04-blocks/grow.cu
    preset: $(card)
    seed: $(seed)
    grid: $(blocks)
    block: 64
    shared_bytes: 20480
    args: {money: {count: $(64 * blocks), fill: 100}}
  relay:
    source: 04-blocks/relay.cu
    preset: toy
    seed: $(seed)
    grid: 24
    block: 1
    args: {note: {count: 1}, seen: {count: 1}}
  task:
    source: 04-blocks/task.cu
    grid: $(ceil(n / threads))
    block: $(threads)
    shared_bytes: 20480
    args: {money: {count: $(n), fill: {random: 1000}}, n: $(n)}
  small:
    source: 04-blocks/grow.cu
    grid: 4
    block: 3
    args: {money: {count: 12, fill: [10, 20, 5, 30]}}
steps:
  - title: Pieces that need nothing of each other
    scene: small
    text: |
      This kernel adds interest to bank accounts. Each colour is one [[block]]'s share of them.

      No block reads what another writes. So they could run together, or one by one, in any order. The chip counts on that freedom.
    at: end
    view: data
    data: {show: owners}

  - title: Blocks wait in a queue
    scene: grow
    text: |
      A [[grid]] may have far more [[block|blocks]] than the chip can hold. This one has $(launch.blocks).

      They queue at the [[block_dispatcher|dispatcher]], at the top. It sends each to an [[multiprocessor|SM]] that has
      room. A block is never split, and it stays on its SM until it ends.
    from: start
    at: {event: block start, block: 2}

  - title: Room on an SM
    text: |
      Call the room for one block a **slot**. How many slots an SM has depends on what each block needs.

      Our launch sets aside $(bytes(launch.shared_bytes)) of the SM's own fast [[shared_memory|shared memory]] for each
      block. Each of the $(gpu.multiprocessors) SMs has $(bytes(gpu.occupancy.shared_bytes)).
    at: {event: block start, block: 7, wait: 12}
    highlight: sm
    ask:
      question: How many of our blocks can the whole chip hold at once?
      answer: now.running_blocks
      choices:
        - {value: gpu.multiprocessors, why: "An SM is not limited to one block. It takes as many as fit."}
        - {value: floor(gpu.multiprocessors * gpu.occupancy.shared_bytes / launch.shared_bytes), why: "That pools the SMs' memory. A block must fit whole on one SM, so what is left over on each goes unused."}
        - {value: launch.blocks, why: "There is not enough shared memory for them all. The rest must wait."}
      then: |
        $(launch.blocks_per_sm) blocks fit on each SM, so the chip has $(gpu.multiprocessors * launch.blocks_per_sm)
        slots. The other $(launch.blocks - now.running_blocks) blocks are still in the queue.

  - title: Waves
    text: |
      When a block ends, the next in the queue takes its slot. Watch the numbers on the SMs change.

      One chipful of blocks is called a [[wave]]. With $(gpu.multiprocessors * launch.blocks_per_sm) slots, our
      $(launch.blocks) blocks make $(launch.blocks / (gpu.multiprocessors * launch.blocks_per_sm)) waves. This is the second.
      (Take care: AMD also says *wave* for a *warp*.)
    from: {event: block start, block: 7}
    at: {event: global load, block: 15, wait: 4}

  - title: One block more
    set: {blocks: 9}
    text: |
      In the model, a grid of $(with(blocks = 8, launch.blocks)) blocks fills every slot and takes
      $(with(blocks = 8, cycles)) cycles. Now we launch $(launch.blocks) blocks.
    from: {event: block start, block: 7}
    at: {event: global load, block: 8, wait: 20}
    ask:
      question: About how long does the launch take?
      choices:
        - label: The same time
          right_if: cycles < 1.05 * with(blocks = 8, cycles)
          why: The extra block has no slot. It cannot start until another block has ended.
        - label: An eighth longer
          right_if: cycles >= 1.05 * with(blocks = 8, cycles) and cycles < 1.5 * with(blocks = 8, cycles)
          why: It is an eighth more work, but that work cannot be spread out. One SM runs the extra block from start to end.
        - label: Nearly twice as long
          right_if: cycles >= 1.5 * with(blocks = 8, cycles)
      then: |
        It takes $(cycles) cycles. The last block is a second wave all by itself, while the other SMs stand idle. Such
        an ending is called the **tail**.
    claims: [now.running_blocks == 1]

  - title: Time goes up in steps
    text: |
      With $(gpu.multiprocessors * launch.blocks_per_sm) slots, 8 blocks take
      $(count(ceil(8 / (gpu.multiprocessors * launch.blocks_per_sm)), 'wave')) and 9 take
      $(count(ceil(9 / (gpu.multiprocessors * launch.blocks_per_sm)), 'wave')). In the model, this kernel's time follows
      the waves: 16 blocks cost little more than 9.

      The tail matters most in small grids. After a hundred waves, one more is hardly noticed.
    runs:
      4 blocks: {blocks: 4}
      8 blocks: {blocks: 8}
      9 blocks: {blocks: 9}
      16 blocks: {blocks: 16}
      17 blocks: {blocks: 17}
      24 blocks: {blocks: 24}
    charts:
      - {title: Waves, figure: ceil(launch.blocks / (gpu.multiprocessors * launch.blocks_per_sm))}
      - {title: Cycles, figure: cycles}
    claims: ["with(blocks = 16, cycles) < 1.15 * with(blocks = 9, cycles)"]

  - title: A note between blocks
    scene: relay
    text: |
      In this kernel, block 0 writes 42 into `note`, which starts at 0. The last block copies `note` into `seen`.
      (`gridDim.x` is the number of blocks.)

      We run it several times. Each time, the GPU is free to schedule the blocks as it likes.
    lines: ["*note"]
    runs: {Run 1: {seed: 0}, Run 2: {seed: 1}, Run 3: {seed: 2}, Run 4: {seed: 3}, Run 5: {seed: 4}}
    table:
      "`seen`": $(element('seen', 0))
      Mistake reported: $(if(findings > 0, 'yes', 'no'))
    ask:
      question: What ends up in `seen`?
      choices:
        - label: Always 42
          right_if: with(seed = 0, sum('seen')) == 42 and with(seed = 1, sum('seen')) == 42
          why: A block's number is a name, not its turn. Nothing promises that block 0 runs first.
        - label: Sometimes 42, and sometimes 0
          right_if: with(seed = 0, sum('seen')) + with(seed = 1, sum('seen')) == 42
        - label: Always 0
          right_if: with(seed = 0, sum('seen')) + with(seed = 1, sum('seen')) == 0
          why: All blocks use the same device memory, so the note can arrive. It depends on who gets there first.
      then: |
        **Blocks run in no promised order.** This kernel has a [[race]]: its answer depends on timing. It may work for
        months and then fail, so Warpwalk reports it even when the answer is right.
    claims: [findings > 0, "element('seen', 0) == 42"]

  - title: Shuffle the queue
    scene: grow
    set: {seed: 1}
    text: |
      Warpwalk can shuffle the order with a number called a seed. Change it, and see which blocks get the first slots.

      Our first kernel does not mind, since no block needs another's work. In this order its accounts add up to
      $(round(sum('money'))), as they do in every other.
    knobs: [seed]
    at: {event: block start, block: any, nth: 8, wait: 12}
    claims:
      - sum('money') == with(seed = 0, sum('money')) and sum('money') == with(seed = 2, sum('money'))
      - sum('money') == with(seed = 3, sum('money')) and sum('money') == with(seed = 4, sum('money'))

  - title: Why no order is promised
    set: {card: c2050}
    text: |
      It lets one kernel run on any size of chip. The $(gpu.name) has $(gpu.multiprocessors * launch.blocks_per_sm)
      slots for our blocks, so the same grid takes
      $(count(ceil(launch.blocks / (gpu.multiprocessors * launch.blocks_per_sm)), 'wave')).

      **Remember:** blocks queue for slots and run in waves. Launch enough to fill the chip, and never let one depend on
      another.
    knobs: [card]
    at: global load
task:
  title: "Your turn: lose the tail"
  scene: task
  set: {threads: 64}
  knobs: [threads]
  text: |
    The full job has $(n) accounts. They take $(launch.blocks) blocks, and the chip has $(gpu.multiprocessors * launch.blocks_per_sm)
    slots. Choose a block size that needs only one wave; the grid follows by itself.

    The kernel must be mended too. It assumes one size of block, and forgets the spare threads.
  results: [money]
  tolerance: 1e-5
  at_most: {figure: ceil(launch.blocks / (gpu.multiprocessors * launch.blocks_per_sm)), limit: 1, label: Waves of blocks}
  hints:
    - Larger blocks mean fewer blocks.
    - The `64` in the index should be the block's real size, `blockDim.x`.
    - A thread whose `i` is `n` or more should `return` before it touches `money`.
  solution:
    source: 04-blocks/solution.cu
    set: {threads: 96}
    text: |
      With $(threads) threads in each, $(launch.blocks) blocks are enough, and they all start in the first wave.
      `blockDim.x` keeps the index right at any size.
  cases: [{n: 1}, {n: 8}, {n: 257}]
  example: {n: 8}
  wrong:
    - {change: {blockDim.x: "64"}, fails: race}
    - {change: {"i >= n": "i >= 600"}, fails: out_of_bounds}
