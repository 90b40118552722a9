format: 2
title: Occupancy
summary: How many warps fit on an SM, what keeps more out, and why the most is not always the best.
cover: 2

knobs:
  threads: {label: Threads per block, values: [32, 64, 128, 256, 512, 768, 1024]}
  registers: {label: Registers per thread, values: [32, 33, 40, 41, 64, 80, 128]}
  kib: {label: Shared memory per block, values: {0: none, 16: 16 KiB, 32: 32 KiB, 48: 48 KiB, 96: 96 KiB}}
  block: {label: Threads per block, values: [32, 64, 128, 256, 512]}
  size: {label: Threads per block, values: [32, 64, 128, 256]}
  floats: [8192]

scenes:
  one:
    source: 08-occupancy/one.cu
    preset: toy
    grid: $(8192 / block)
    block: $(block)
    args: &doubling {out: {count: 8192}, in: {count: 8192, fill: iota}}
  four:
    source: 08-occupancy/four.cu
    preset: toy
    grid: $(2048 / block)
    block: $(block)
    args: *doubling
  a100:
    source: 08-occupancy/one.cu
    preset: a100
    grid: 8
    block: $(threads)
    registers: $(registers)
    shared_bytes: $(kib * 1024)
    args: *doubling
  square:
    source: 08-occupancy/task.cu
    grid: $(floats / size)
    block: $(size)
    args: {out: {count: $(floats)}, in: {count: $(floats), fill: {random: 100}}}
  small:
    source: 08-occupancy/one.cu
    grid: 6
    block: 8
    args: {out: {count: 48, columns: 8}, in: {count: 48, columns: 8, fill: {random: 10}}}
  small_fours:
    source: 08-occupancy/four.cu
    grid: 2
    block: 6
    args: {out: {count: 48, columns: 6}, in: {count: 48, columns: 6, fill: {random: 10}}}

steps:
  - title: Cutting up the work
    scene: small
    text: |
      This kernel doubles numbers. You choose how they are cut into [[block|blocks]], and the result is the same for any choice.

      The speed is not. The size of a block decides how many threads an SM can hold at once.
    at: end
    view: data
    data: {show: owners}

  - title: How full is the SM?
    text: |
      An [[multiprocessor|SM]] hides waiting by switching between warps, and each warp needs a [[warp_slot|slot]]. The
      share of slots in use is the [[occupancy]].

      Each row here is one warp. This SM has room for $(count(launch.blocks_per_sm, 'block')), each of
      $(count(launch.warps_per_block, 'warp')). They fill $(launch.warps_per_sm) of its $(gpu.occupancy.warp_slots) warp slots, so its
      occupancy is $(percent(launch.occupancy)).
    scene: one
    set: {block: 256}
    from: start
    at: {event: global load, block: 8, warp: 7}
    view: multiprocessor

  - title: Four things can run out
    text: |
      A block moves in whole or not at all. It needs one of the SM's few block slots, a slot for each warp, [[registers]] for its threads' variables,
      and any [[shared_memory|shared memory]] that it asks for as a workspace.

      This is a real GPU, the A100. Each bar says how many blocks one resource allows. The shortest is the **limiter**,
      and here it lets in $(count(launch.blocks_per_sm, 'block')). The curves show the occupancy that other settings would give.
    scene: a100
    set: {threads: 256}
    view: occupancy

  - title: One more register
    text: |
      An A100's SM has $(gpu.occupancy.registers) registers. With $(with(registers = 32, launch.registers)) for each thread,
      $(with(registers = 32, launch.blocks_per_sm)) blocks of $(threads) threads use them all.

      Suppose that an edit makes the kernel need $(registers). A thread's registers are handed out
      $(gpu.occupancy.register_unit / gpu.warp_width) at a time.
    set: {threads: 256, registers: 33}
    view: occupancy
    knobs: [registers]
    ask:
      question: How many blocks fit now?
      answer: launch.blocks_per_sm
      choices:
        - value: with(registers = 32, launch.blocks_per_sm)
          why: One register sounds like nothing, but every thread needs it, and none were spare.
        - value: floor(gpu.occupancy.registers / (registers * threads))
          why: That would be right if each thread got exactly $(registers). Its share is rounded up first.
        - value: with(registers = 64, launch.blocks_per_sm)
          why: The share is rounded up, but only to the next multiple of $(gpu.occupancy.register_unit / gpu.warp_width).
      then: |
        With $(registers) registers there is room for $(count(launch.blocks_per_sm, 'block')), and occupancy is
        $(percent(launch.occupancy)). It falls in steps, like the middle curve.

  - title: Shared memory takes room too
    text: |
      The blocks on this SM divide $(spec('occupancy.shared_bytes')) of shared memory between them. When each asks for
      $(if(kib == 0, 'none', bytes(kib * 1024))), there is room for $(count(launch.blocks_per_sm, 'block')), and the limiter is
      **$(launch.limiter)**.

      Try the other settings, and watch the orange bar. Saving on any other resource would not let one more block in.
    set: {threads: 256, kib: 48}
    view: occupancy
    knobs: [kib]
    claims: ["launch.limiter == 'shared memory'"]

  - title: Tiny blocks
    text: |
      Small blocks need little, so they should be easy to fit. Take blocks of $(threads) threads, which is $(count(launch.warps_per_block, 'warp')) each. This SM has
      $(gpu.occupancy.warp_slots) warp slots and $(gpu.occupancy.block_slots) block slots, and there are registers to spare.
    set: {threads: 32}
    view: occupancy
    knobs: [threads]
    ask:
      question: What is the occupancy, in per cent?
      answer: 100 * launch.occupancy
      choices:
        - value: 100
          why: Filling every warp slot would take $(gpu.occupancy.warp_slots) of these blocks, and each needs a block slot.
        - value: round(100 / gpu.occupancy.warp_slots)
          why: That is one block alone. An SM holds many blocks at once.
      then: |
        Blocks of $(threads) threads give $(percent(launch.occupancy)), and the limiter is **$(launch.limiter)**. Try 768:
        large blocks can leave a gap that is too small for another.
    claims: ["with(threads = 768, launch.occupancy) < 1"]

  - title: The largest block
    text: |
      The A100 allows up to $(with(threads = 32, gpu.limits.threads_per_block)) threads in a block, and we ask for
      that many. Imagine a longer kernel, which needs $(registers) registers for each thread. The SM still has
      $(with(threads = 32, gpu.occupancy.registers)).
    set: {threads: 1024, registers: 80}
    view: occupancy
    may_be_refused: true
    knobs: [threads]
    ask:
      question: What happens at the launch?
      choices:
        - label: It runs, with one block on each SM
          right_if: not launch.refused
          why: The size is legal, but even one block needs $(threads * registers) registers.
        - label: It runs, with each block split over two SMs
          right_if: if(launch.refused, 0, launch.warps_per_sm < launch.warps_per_block)
          why: A block is never split. All of its threads live on one SM.
        - label: It is refused
          right_if: launch.refused
      then: |
        A block of $(threads) needs $(threads * registers) registers, so
        $(if(launch.refused, 'nothing runs at all', 'it fits')). A legal size is no promise, so always
        [[check_errors|check a launch for errors]]. Find the largest block that runs.

  - title: Enough is enough
    text: |
      Back on the toy GPU, we double $(launch.threads) floats with blocks of several sizes. Its SMs have only $(gpu.occupancy.block_slots) block
      slots, so larger blocks fill more of the warp slots.

      At first, more warps hide more waiting. Then memory is as busy as it can be, and further warps only join its queue.
      In the model, going from $(percent(with(block = 256, launch.occupancy))) to
      $(percent(with(block = 512, launch.occupancy))) saves only $(percent(1 - with(block = 512, cycles) / with(block = 256, cycles))) of the time.
    scene: one
    runs: block
    charts:
      - {title: Occupancy for each block size, figure: launch.occupancy, unit: share}
      - {title: Cycles for each block size, figure: cycles}
    claims: ["with(block = 64, cycles) < cycles", "with(block = 512, cycles) > 0.95 * with(block = 256, cycles)"]

  - title: Four numbers each
    scene: small_fours
    text: |
      There is another way to keep memory busy. In this kernel a thread takes four numbers, a block's width apart, like
      the white ones.

      It asks for all four before it uses any, so their waits overlap.
    at: end
    lane: 2
    view: data
    data: {show: owners, colour_by: thread}

  - title: Fewer warps, more work each
    text: |
      Both kernels double the same floats. `by_ones` runs at $(percent(launch.occupancy)) occupancy. `by_fours` runs in small
      blocks, at only $(percent(with(scene = 'four', block = 64, launch.occupancy))), but each thread starts four loads
      before it needs any of the answers.
    scene: one
    set: {block: 512}
    view: code
    runs: &rivals {"`by_ones`": {scene: one, block: 512}, "`by_fours`": {scene: four, block: 64}}
    lines: ["in[i"]
    ask:
      question: How long does `by_fours` take, compared with `by_ones`?
      choices:
        - label: About as long, or less
          right_if: with(scene = 'four', block = 64, cycles) <= 1.2 * cycles
        - label: About 50% longer
          right_if: with(scene = 'four', block = 64, cycles) > 1.2 * cycles and with(scene = 'four', block = 64, cycles) <= 2 * cycles
          why: It has fewer warps, but count the loads that they keep on the way.
        - label: More than twice as long
          right_if: with(scene = 'four', block = 64, cycles) > 2 * cycles
          why: Occupancy counts the warps that are present, not the work that they get done.
      then: |
        In the model, `by_fours` takes $(with(scene = 'four', block = 64, cycles)) cycles and `by_ones` takes $(cycles). Four loads
        from one warp hide waiting as well as one load from each of four warps.

  - title: What to remember
    text: |
      - The scarcest of four resources decides how many blocks fit. If none fits, the launch is refused.
      - Very low occupancy leaves an SM waiting, so find the limiter.
      - Full occupancy is not the goal. A short time is. Start with 128 or 256 threads in a block, and measure.
    runs: *rivals
    table:
      Occupancy: $(percent(launch.occupancy))
      Warps on each SM: $(launch.warps_per_sm)
      Loads that each warp starts together: $(global_load_requests / (launch.blocks * launch.warps_per_block))
      Cycles, in the model: $(cycles)

task:
  title: "Your turn: make room"
  text: |
    This kernel takes $(cycles) cycles in the model, because each SM holds only $(count(launch.warps_per_sm, 'warp')).
    `__shared__` puts the array `kept` in shared memory.

    Bring the time down to 1,200 cycles or fewer. You will need to change both the code and the block size.
  scene: square
  view: occupancy
  beside: occupancy
  knobs: [size]
  claims: ["launch.limiter == 'shared memory'", "with(size = 256, cycles) > 1200"]
  results: [out]
  at_most: {figure: cycles, limit: 1200, label: Cycles in the model}
  hints:
    - The limiter is $(launch.limiter). How many elements of `kept` does one block really use?
    - Once `kept` is small, the block slots run out. Larger blocks put more warps in each.
    - Make `kept` as long as a block has threads, and try blocks of 256.
  solution:
    source: 08-occupancy/solution.cu
    set: {size: 256}
    text: |
      With a short `kept`, each SM holds $(count(launch.blocks_per_sm, 'block')). Occupancy is
      $(percent(launch.occupancy)), which is enough: the run takes $(cycles) cycles. A plain `float` in place of the array
      would do as well.
  cases: [{floats: 256}]
  example: {floats: 32, size: 32}
  inputs: [negative, leftovers]
  wrong:
    - {change: {"kept[256]": "kept[32]"}, fails: out_of_bounds}
    - {change: {"kept[256]": "kept[1]", "kept[t]": "kept[0]"}, fails: race}
