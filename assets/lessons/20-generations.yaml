format: 2
title: G80, GT200, Fermi, and today
summary: One kernel on four generations of GPU, and what each generation changed.
cover: 1
knobs:
  gpu: {label: GPU, values: {g80: G80, gt200: GT200, c2050: Fermi, h100: H100}}
  offset: {label: Offset, values: [1, 0, 8, 16]}
  split: {label: Shared memory / L1, values: {48: 48 / 16 KiB, 16: 16 / 48 KiB}}
  blocks: [4]
scenes:
  busy:
    source: 20-generations/copy.cu
    preset: $(gpu)
    grid: 132
    block: 128
    args: {out: {count: 16896}, in: {count: 16896, fill: iota}, offset: 0}
  copy:
    source: 20-generations/copy.cu
    preset: $(gpu)
    grid: 1
    block: 32
    args: {out: {count: 32}, in: {count: 64, fill: iota}, offset: $(offset)}
  split:
    source: 20-generations/copy.cu
    preset: c2050
    carve_out: $(split * 1024)
    shared_bytes: 8192
    grid: 84
    block: 128
    args: {out: {count: 10752}, in: {count: 10752, fill: iota}, offset: 0}
  pick:
    source: 20-generations/pick.cu
    preset: c2050
    grid: 1
    block: 32
    args: {out: {count: 32, columns: 8}, in: {count: 32, columns: 8, fill: [1, 2, 3, 4, 5, 6, 7, 8]}}
  madd:
    source: 20-generations/madd.cu
    preset: $(gpu)
    grid: 1
    block: 1
    args: {out: {count: 1}, a: 1.1, b: 1.1, c: -1}
  tiny:
    source: 20-generations/madd.cu
    preset: $(gpu)
    grid: 1
    block: 1
    args: {out: {count: 1}, a: 1e-20, b: 1e-20, c: 0}
  flip:
    source: 20-generations/task.cu
    preset: g80
    grid: $(blocks)
    block: 64
    args: {out: {count: $(64 * blocks), columns: 16}, in: {count: $(64 * blocks), columns: 16, fill: {random: 100}}}
  small:
    source: 20-generations/copy.cu
    preset: g80
    grid: 1
    block: 32
    args: {out: {count: 32, columns: 16}, in: {count: 48, columns: 16, fill: iota}, offset: $(offset)}
steps:
  - title: Four generations
    scene: busy
    text: |
      The G80 was the first chip to run CUDA. The GT200 and Fermi followed, and the H100 stands for today. Choose one below, to run
      one [[kernel]] on each.

      This is the $(gpu.name) of $(digits(gpu.year, 4)), with $(gpu.multiprocessors) [[multiprocessor|SMs]] and $(gpu.cores)
      [[alu|CUDA cores]].
    from: start
    at: 45%
    view: chip
    knobs: [gpu]
  - title: What grew, and what did not
    scene: copy
    text: |
      Read along the rows. Nearly everything grew, and caches for [[global_memory|global memory]] arrived with Fermi. The clock
      changed little: the speed came from doing more at once.

      Fermi had fewer SMs, but each had $(with(gpu = 'c2050', gpu.cores / gpu.multiprocessors)) cores instead of $(gpu.cores / gpu.multiprocessors). The width of a [[warp]] has never changed.
    runs: gpu
    table:
      Card: $(gpu.name)
      Year: $(digits(gpu.year, 4))
      Transistors, in millions: $(gpu.million_transistors)
      SMs: $(gpu.multiprocessors)
      CUDA cores: $(gpu.cores)
      Clock: $(spec('clock_mhz'))
      Memory speed: $(gpu.dram.gigabytes_per_second) GB/s
      Shared memory in an SM: $(spec('occupancy.shared_bytes'))
      L2 for global memory: $(if(gpu.memory.l2_caches_global, spec('memory.l2.bytes'), 'none'))
      Lanes in a warp: $(gpu.warp_width)
  - title: One float late
    scene: small
    text: |
      We try one small job on them all. A warp copies 32 floats, starting at `in[$(offset)]`.

      Each row here is 64 bytes. With an offset of 1, the floats spill into a third row. The generations charge very differently
      for that.
    knobs: [offset]
    at: end
    lane: 31
    view: data
    data: {show: owners}
  - title: The G80's rule
    scene: copy
    text: |
      Each generation has its own rule for [[coalescing]]. The G80 serves half a warp at a time. If those 16 lanes read 16 floats
      in order, starting at a multiple of 64 bytes, that is one [[transaction]]. Otherwise, each lane is served alone.

      With an offset of 1, the warp reads floats 1 to 32.
    at: global load
    view: memory
    knobs: [offset]
    ask:
      question: How many transactions does its load take?
      answer: access.count
      choices:
        - {value: 2, why: "That is the cost from float 0. Float 1 is at byte 4, which is no multiple of 64."}
        - {value: 5, why: "That is today's count of sectors. The G80's rule is all or nothing."}
        - {value: 16, why: "That is one half of the warp. The other half starts at float 17, and fails too."}
      then: With an offset of $(offset), the G80 takes $(count(access.count, 'transaction')), and moves $(access.bytes_moved) bytes for the $(access.bytes_wanted) wanted.
  - title: The GT200 forgives
    set: {gpu: gt200}
    text: |
      The GT200 still serves half a warp at a time, but lanes may come in any order. Each half takes one transaction for each
      128-byte segment that it touches, trimmed to 64 or 32 bytes where that is enough.

      A segment holds 32 floats. With an offset of 1, the warp again reads floats 1 to 32.
    at: global load
    view: memory
    knobs: [offset]
    ask:
      question: How many transactions now?
      answer: access.count
      choices:
        - {value: 2, why: "The first half needs one. But the second half reads floats 17 to 32, and float 32 is in the next segment."}
        - {value: 4, why: "Only the second half crosses into another segment. Floats 1 to 16 lie in one."}
        - {value: 32, why: "That was the G80. Here, lanes in one segment share a transaction."}
      then: With an offset of $(offset), the GT200 takes $(count(access.count, 'transaction')), and moves $(access.bytes_moved) bytes.
  - title: Fermi fetches lines
    set: {gpu: c2050}
    text: |
      Fermi serves the whole warp at once, through a new [[l1_cache|L1 cache]]. It fetches each [[cache_line|line]] of
      $(gpu.coalescing.load_bytes) bytes that the warp touches.

      With an offset of $(offset), Fermi takes $(count(access.count, 'transaction')). Any spare bytes stay in the cache, where the
      next warp may find them.
    at: global load
    view: memory
    knobs: [offset]
  - title: One kernel, four rules
    text: |
      Today's NVIDIA GPUs fetch $(with(gpu = 'h100', gpu.coalescing.load_bytes))-byte [[sector|sectors]], as in the lesson on coalescing.
      That makes more transactions than Fermi's, but smaller ones.

      Set the offset to 0, and all four move the same bytes. Old advice about alignment dates from the G80, where a slip cost the most.
    runs: gpu
    charts:
      - {title: Transactions for a warp, figure: global_load_transactions}
      - {title: Bytes moved, figure: global_load_bytes}
    knobs: [offset]
    claims:
      - with(offset = 0, global_load_bytes) == 128 and with(offset = 0, gpu = 'gt200', global_load_bytes) == 128
      - with(offset = 0, gpu = 'c2050', global_load_bytes) == 128 and with(offset = 0, gpu = 'h100', global_load_bytes) == 128
  - title: Fermi's split
    scene: split
    text: |
      A Fermi SM has $(spec('memory.pool_bytes')) of fast memory. The programmer [[carve_out|splits]] it between
      [[shared_memory|shared memory]] and the L1: 48 KiB for one, and 16 KiB for the other.

      This launch sets aside $(bytes(launch.shared_bytes)) for each block. With $(split) KiB of shared memory, $(launch.blocks_per_sm) blocks
      fit on an SM. Try both splits, and watch the boxes along the bottom: more cache means fewer blocks.
    at: {event: global load, done: true}
    view: multiprocessor
    knobs: [split]
    claims: ["with(split = 16, launch.blocks_per_sm) < launch.blocks_per_sm"]
  - title: An L2, and memory that mends itself
    scene: busy
    set: {gpu: c2050}
    text: |
      Fermi also put an [[l2_cache|L2 cache]] of $(spec('memory.l2.bytes')) between all the SMs and [[device_memory|DRAM]]. What one SM has
      fetched, the others can find there.

      And it brought [[ecc|ECC]]: spare bits that repair a bit flipped by chance. Nobody notices one wrong pixel, but one wrong
      number can spoil a week's calculation.
    at: 45%
    view: chip
    highlight: [cache, dram]
    claims: [gpu.dram.ecc, "not with(gpu = 'gt200', scene = 'copy', gpu.dram.ecc)"]
  - title: One kind of pointer
    scene: pick
    text: |
      Before Fermi, the compiler had to know which memory each pointer led to. Fermi gave global, shared and local memory
      [[generic_address|one set of addresses]], which C++ needs.

      `tile` holds the numbers of `in`, negated. For the first 16 lanes `p` leads to `tile`, and for the others to `in`. One load serves both, so `out` starts with negative numbers and ends with positive ones.
    at: {line: "out[t] = p[t]", opcode: st, done: true}
    view: buffers
    buffers: [in, out]
    as: table
    claims: ["element('out', 5) == -element('in', 5) and element('out', 20) == element('in', 20)", findings == 0]
  - title: The last digits
    scene: madd
    text: |
      One thread works out 1.1 × 1.1 − 1. The G80 prints $(digits(element('out', 0), 9)), and Fermi prints
      $(with(gpu = 'c2050', digits(element('out', 0), 9))).
    runs: gpu
    table:
      1.1 × 1.1 − 1: $(digits(element('out', 0), 9))
      Fused multiply-add: $(if(gpu.floats.fused_multiply_add, 'yes', 'no'))
    ask:
      question: Why do they differ?
      choices:
        - label: The kernel has a bug
          right_if: findings > 0
          why: One thread cannot race with itself. A float keeps only about seven digits, so look at how each chip rounds.
        - label: They round at different points
          right_if: gpu.floats.fused_multiply_add != with(gpu = 'c2050', gpu.floats.fused_multiply_add)
        - label: The G80 flipped a bit, having no ECC
          right_if: element('out', 0) != with(gpu = 'gt200', element('out', 0))
          why: Flipped bits are rare and random. The G80 prints this every time.
      then: |
        The older chips cut the product to a float's length before they add. Fermi follows the standard IEEE 754-2008, whose
        [[fused_multiply_add|fused multiply-add]] rounds only once, at the end. Different last digits need not mean a bug.
    claims: ["element('out', 0) != with(gpu = 'c2050', element('out', 0))"]
  - title: Very small numbers
    scene: tiny
    text: |
      Below about 1e-38, a 1 in the 38th decimal place, a float has to give up digits to get closer to zero. Such numbers are [[denormal|denormals]].

      The same kernel now multiplies 1e-20 by 1e-20. The G80 and the GT200 just say 0. Fermi keeps as many digits as it
      can, as the standard asks and as a CPU does.
    runs: gpu
    table:
      1e-20 × 1e-20: $(digits(element('out', 0), 6))
      Keeps denormals: $(if(gpu.floats.flushes_denormals, 'no', 'yes'))
    claims: ["element('out', 0) == 0 and with(gpu = 'gt200', element('out', 0)) == 0", "with(gpu = 'c2050', element('out', 0)) > 0"]
  - title: Compute capability
    scene: copy
    text: |
      NVIDIA sums up what a chip can do in one version number, its [[compute_capability|compute capability]]. It says nothing
      about speed: small and large cards share one.

      Remember that each generation changed the rules and the features. When you read advice about GPUs, ask which one it was written for.
    runs: gpu
    table:
      Compute capability: $(gpu.compute_capability)
      Atomics: $(if(has('global_atomics'), 'yes', 'no'))
      Doubles: $(if(has('doubles'), 'yes', 'no'))
      Atomic add for floats: $(if(has('float_atomic_add'), 'yes', 'no'))
      ECC: $(if(gpu.dram.ecc, 'yes', 'no'))
      Kernels at once: $(gpu.host.concurrent_kernels)
      Shuffles: $(if(has('shuffle'), 'yes', 'no'))
      Tensor cores: $(if(has('matrix_operations'), 'yes', 'no'))
task:
  title: Your turn
  scene: flip
  text: |
    You have a G80. This kernel's lanes read their floats backwards, which breaks its rule, so the loads and stores take
    $(global_load_transactions + global_store_transactions) transactions.

    Get the same result in at most 40.
  results: [out]
  at_most: {figure: global_load_transactions + global_store_transactions, limit: 40, label: Transactions for loads and stores}
  hints:
    - Reading forwards and writing backwards only moves the trouble to the store.
    - Shared memory has no such rule. Read in order into a tile, and do the reversing there.
    - Put a barrier between filling the tile and reading `tile[63 - t]`.
  solution:
    source: 20-generations/solution.cu
    text: |
      Both the load and the store are now in order, for $(global_load_transactions + global_store_transactions) transactions. You will meet this trick in old
      CUDA code. From the GT200 on, lanes may come in any order, and it is not needed.
  cases: [{blocks: 1}]
  example: {blocks: 1}
  wrong:
    - {change: {"out[first + t] = tile[63 - t]": "out[first + 63 - t] = tile[t]"}, fails: limit}
    - {change: {"63 - t": "64 - t"}, fails: out_of_bounds}
