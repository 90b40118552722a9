format: 2
title: Constant memory and its cache
summary: One address for a whole warp is quick. A different one for each lane is not.
cover: 6

knobs:
  n: {label: "Different addresses, n", values: [1, 2, 4, 8, 16, 32]}
  turn: {label: Weight, values: {1: first, 2: second, 3: third, 4: fourth, 5: fifth}}
  home: [from_constant, from_global]

scenes:
  smooth:
    source: 13-constant-memory/smooth.cu
    grid: 1
    block: 32
    args: {out: {count: 32}, in: {count: 36, fill: {random: 100}}}
  lookup:
    source: 13-constant-memory/lookup.cu
    grid: 8
    block: 32
    args: {out: {count: 256}, n: $(n)}
    variables: {table: {fill: iota}}
  homes:
    source: 13-constant-memory/homes.cu
    kernel: $(home)
    build: optimised
    grid: 1
    block: 256
    args: {out: {count: 256}, copy: {count: 48, fill: iota}, n: $(n)}
    variables: {table: {fill: iota}}
  bill:
    source: 13-constant-memory/task.cu
    grid: 1
    block: 64
    args: {out: {count: 64}, bought: {count: 1024, columns: 64, fill: {random: 5}}}
    variables: {price: {fill: {random: 20}}}
  small:
    source: 13-constant-memory/smooth.cu
    grid: 1
    block: 8
    args: {out: {count: 8}, in: {count: 12, fill: [16, 32, 0, 48, 16, 0, 64, 32, 16, 0, 48, 16]}}

steps:
  - title: Numbers that everyone needs
    text: |
      This kernel smooths a signal: each result mixes five neighbouring inputs. Every thread uses the same five weights, and
      none changes them.

      `__constant__` puts such numbers in [[constant_memory|constant memory]]. The CPU may fill it before a launch, and
      kernels can only read it.
    scene: small
    at: end
    lane: 3
    view: data
    data: {show: owners, colour_by: thread}
    lines: [__constant__, "weight[k]"]

  - title: A cache of its own
    text: |
      Constant memory is small, $(spec('limits.constant_bytes')) in all, and it lives in [[device_memory|DRAM]] like global
      memory.

      What sets it apart is the way in. Follow the line on the right: it goes through the
      [[constant_cache|constant cache]], so the weights never compete with the big arrays for room in the L1.
    scene: smooth
    at: constant load
    view: spaces
    claims: [gpu.memory.constant.bytes > 0]

  - title: One address for all
    text: |
      All the lanes of a warp go round the loop together, so they all want `weight[0]` at once. The constant cache serves
      one address in each [[pass]], to as many lanes as want it.

      The wires meet in a [[broadcast]]: $(count(now.active_lanes, 'lane')), $(count(access.count, 'pass')). This first read
      misses the cache, so it takes $(access.cycles) cycles in the model.
    at: constant load
    view: memory
    claims: [access.count == 1, "access.level == 'DRAM'"]

  - title: The next weight
    text: |
      The loop goes round, and the warp wants `weight[1]`. No thread has read it before. Like other caches, this one fetches
      a whole [[sector]] when it misses.
    set: {turn: 2}
    at: {event: constant load, nth: $(turn)}
    view: memory
    lines: ["weight[k]"]
    knobs: [turn]
    ask:
      question: Where does the warp find `weight[1]`?
      choices:
        - label: In DRAM
          right_if: access.level == 'DRAM'
          why: Nobody has asked for it yet, but it lies right beside `weight[0]`.
        - label: In the constant cache
          right_if: access.level != 'DRAM' and access.level != 'L1'
        - label: In the L1, with `in`
          right_if: access.level == 'L1'
          why: The L1 serves global memory. Constants have their own way in.
      then: |
        `weight[$(turn - 1)]` comes from the $(access.level), in $(access.cycles) cycles. Only the first read makes the long
        trip. Try the other weights.
    claims: ["with(turn = 5, access.level) != 'DRAM'"]

  - title: An address for each lane
    text: |
      Here is a table of 32 constants. With `n` at $(n), lane 0 reads `table[0]`, lane 1 reads `table[1]`, and so on. In global
      memory, this pattern would [[coalescing|coalesce]] perfectly.
    scene: lookup
    set: {n: 32}
    at: constant load
    view: memory
    lines: ["t % n"]
    ask:
      question: How many passes does the load take?
      answer: access.count
      choices:
        - value: 1
          why: Shared memory could do that, with a bank for each word. The constant cache serves one address at a time.
        - value: 4
          why: That counts sectors, as for global memory. Here it does not help that the addresses are neighbours.
      then: |
        $(n) different addresses take $(count(access.count, 'pass')), one after another. The best pattern for global memory
        is the worst for constant memory.

  - title: A few addresses
    text: |
      Now `n` is $(n), so the lanes read elements 0, 1, 2, 3, then 0, 1, 2, 3 again, and so on across the warp.
    set: {n: 4}
    at: constant load
    view: memory
    lines: ["t % n"]
    knobs: [n]
    ask:
      question: How many passes now?
      answer: access.count
      choices:
        - value: 1
          why: The floats share a sector, but each address still needs its own pass.
        - value: now.active_lanes / n
          why: That many lanes want each address, and they are all served together.
        - value: now.active_lanes
          why: Lanes share a pass whenever they want the same address, even if they are not neighbours.
      then: |
        With `n` at $(n), the load takes $(count(access.count, 'pass')). Just count the different addresses in the warp.

  - title: An address for each block
    text: |
      The next line reads `table[b]`, where `b` is the block's number. There are $(launch.blocks) blocks, so the launch reads
      $(launch.blocks) different elements here.
    at: {event: constant load, line: "table[b]", block: 5}
    view: memory
    lines: ["table[b]"]
    ask:
      question: How many passes does one warp need for this line?
      answer: access.count
      choices:
        - value: launch.blocks
          why: Those addresses belong to different warps. Only the lanes of one warp are served together.
        - value: now.active_lanes
          why: The index is a variable, but it has the same value in every lane of this warp.
      then: |
        This warp is in block $(now.block), and needs $(count(access.count, 'pass')). An index that is the same in every lane
        is called [[uniform_value|uniform]]. Block numbers and [[kernel_parameters|kernel arguments]] always are.

  - title: Constant or global?
    text: |
      Here $(launch.threads) threads read a small table again and again. One kernel keeps it in constant memory, and the other
      in global memory.

      While the lanes agree, both are quick. As they scatter, the passes add up. With $(n) addresses in a warp, constant
      memory takes $(digits(cycles / with(home = 'from_global', cycles), 2)) times as long in the model.
    scene: homes
    set: {n: 32}
    runs: n
    charts:
      - title: Cycles
        figure: {Constant memory: cycles, Global memory: "with(home = 'from_global', cycles)"}
    claims: ["cycles > with(home = 'from_global', cycles)", "with(n = 1, cycles) < 1.2 * with(n = 1, home = 'from_global', cycles)"]

  - title: What to remember
    text: |
      - Constant memory is small and read-only, with a cache of its own.
      - A load takes one pass for each different address in the warp.
      - Use it when the lanes read the same element together. A table that each lane looks into by itself belongs in shared or
        global memory.
    runs: {One address: {n: 1}, An address for each lane: {n: 32}}
    table:
      Constant memory: $(count(constant_passes / constant_requests, 'pass'))
      Global memory: $(count(with(home = 'from_global', access.count), 'sector'))
    at: {line: "sum +=", opcode: ld}

task:
  title: Let them crowd
  text: |
    Each thread adds up one customer's bill. The author feared a queue at one price, and started each thread at a different item.

    Reading the prices takes $(constant_passes) passes. Get the same bills with at most 40.
  scene: bill
  at: constant load
  view: memory
  results: [out]
  at_most: {figure: constant_passes, limit: 40, label: Passes of the constant cache}
  hints:
    - How many different values of `item` does one warp have at a time?
    - The order of the items does not change a bill. Make `item` the same in every lane.
  solution:
    source: 13-constant-memory/solution.cu
    text: |
      All lanes read the same price together, so each load is a broadcast: $(constant_passes) passes in all. The loads of
      `bought` now coalesce too.
  wrong:
    - {change: {"price[item]": "price[0]"}, fails: wrong_value}
    - {change: {"price[item]": "price[t % 16]"}, fails: wrong_value}
