format: 2
title: Scan
summary: Running totals in parallel. Two networks trade work against depth, and three launches join the blocks.
cover: 3
knobs:
  way: {label: Network, values: {doubling: Doubling, tree: Up and down}}
  launch_shown: {label: Launch, values: {1: Scan each block, 2: Scan the totals, 3: Add them back}}
  n: [32]
scenes:
  chain:
    source: 26-scan/chain.cu
    grid: 1
    block: 16
    args: &sixteen {out: {count: 16}, in: [3, 1, 4, 1, 5, 2, 2, 6, 5, 3, 5, 1, 2, 7, 1, 3]}
  network:
    source: 26-scan/$(way).cu
    grid: 1
    block: 16
    args: *sixteen
  blocks:
    source: 26-scan/blocks.cu
    show_launch: $(launch_shown)
    buffers:
      x: {type: i32, fill: [3, 1, 4, 1, 5, 2, 2, 6, 5, 3, 5, 1, 2, 7, 1, 3]}
      totals: {count: 4}
      all: {count: 1}
    steps:
      - copy_in: x
      - {launch: scan, grid: 4, block: 4, args: [x, totals]}
      - {launch: scan, grid: 1, block: 4, args: [totals, all]}
      - {launch: add_back, grid: 4, block: 4, args: [x, totals]}
      - copy_out: x
  task:
    source: 26-scan/task.cu
    grid: 1
    block: 32
    args: {out: {count: $(n)}, size: {count: $(n), fill: {random: 10}}, n: $(n)}
steps:
  - title: Running totals
    scene: chain
    text: |
      A [[scan]] keeps every running total: 3, 1, 4, 1 becomes $(element('out', 0)), $(element('out', 1)),
      $(element('out', 2)), $(element('out', 3)). Given the sizes of items laid end to end, it says where each one ends. Sorting
      and filtering use it to find each item's place.

      The plain way is a chain of $(float_operations) additions, which are the hops along the middle row. Each must wait for the
      one before.
    from: start
    at: end
    view: data
    data: {show: steps}

  - title: Doubling
    scene: network
    text: |
      Instead, let every place add its left neighbour, all at once. Then let it add the number two places to its left, then four, and
      so on.
    at: end
    view: data
    data: {show: steps}
    ask:
      question: How many rounds do 16 numbers need?
      answer: barriers / 2
      choices:
        - {value: 8, why: "The reach does not grow by 2 in each round. It doubles."}
        - {value: 15, why: "That is the chain. Here the number to the left is itself already a sum."}
      then: |
        After each round, a place holds the sum of twice as long a stretch. Click a number to light up all that went into it.
        This is the Kogge-Stone network.
    claims: [findings == 0, "element('out', 15) == sum('in')"]

  - title: Up and down a tree
    set: {way: tree}
    text: |
      The Brent-Kung network first adds pairs, and pairs of pairs, as a [[reduction]] does. That finishes a few places. Then it
      hands those totals down to the places in between.

      Try both. The tree has more rounds, but far fewer additions.
    knobs: [way]
    at: end
    view: data
    data: {show: steps}
    claims: [findings == 0, "sum('out') == with(way = 'doubling', sum('out'))"]

  - title: Work and depth
    text: |
      [[work_and_depth|Work]] is the number of additions. **Depth** is the number of rounds that must follow one another. The
      chain's work is $(with(scene = 'chain', float_operations)).
    runs: {Chain: {scene: chain}, Doubling: {way: doubling}, Up and down: {way: tree}}
    table:
      Work: $(float_operations)
      Depth: [$(float_operations), $(barriers / 2), $(barriers - 1)]
      Last total: $(element('out', 15))
    ask:
      question: How much work does doubling do?
      answer: float_operations
      choices:
        - {value: barriers / 2, why: "That is its depth. Each round has many additions."}
        - {value: "with(scene = 'chain', float_operations)", why: "Nearly every place adds in every round: 15, then 14, 12 and 8."}
      then: |
        Doubling buys its small depth with extra work. Within a warp that is free, since the lanes would only be idle. For long
        arrays, less work wins.

  - title: More than one block
    scene: blocks
    set: {launch_shown: 3}
    text: |
      Blocks cannot wait for each other, so a long scan takes three launches:

      1. Each block scans its own stretch, and notes its total.
      2. One block scans those totals.
      3. Each block adds the total of all before it.

      Here four blocks scan 16 numbers, to $(element('x', 15)).
    knobs: [launch_shown]
    at: {event: block end, block: "$(if(launch_shown == 2, 0, 2))"}
    view: data
    data: {show: flow}
    lines: ["$(if(launch_shown == 3, 'totals[b - 1]', 'sum += left'))"]
    claims: [findings == 0, "element('x', 15) == element('all', 0)"]

  - title: What to remember
    scene: network
    text: |
      - A scan looks like a chain, but needs only a few rounds.
      - Judge a parallel method by its work as well as its depth.
      - To join blocks, scan their totals and add them back.

      For real work, use a library such as NVIDIA's CUB or AMD's rocPRIM. Their scans go through the data just once.
    view: code
    runs: way
    lines: ["+="]
task:
  title: End to end
  scene: task
  text: |
    `out[i]` should be the sum of all the sizes **before** item `i`. That is called an exclusive scan.

    This kernel loops over them, and its warp makes $(global_load_requests) loads. Use [[shuffle|shuffles]], and load just once.
  results: [out]
  at_most:
    - {figure: global_load_requests, limit: 1, label: Loads by warps}
    - {figure: warp_instructions, limit: 120, label: Instructions given to warps}
  hints:
    - "`__shfl_up_sync(~0u, x, d)` gives a lane the `x` of the lane `d` below it. All 32 lanes must call it."
    - Add it only where `t >= d`, for `d` = 1, 2, 4, 8 and 16.
    - That total includes the lane's own size. Take it off again.
  solution:
    source: 26-scan/solution.cu
    text: This is the doubling network in registers. A shuffle reads before anyone writes, so it needs no barrier.
  cases: [{n: 1}, {n: 10}]
  example: {n: 10}
  wrong:
    - {change: {"x - own": x}, fails: wrong_value}
    - {change: {"  int own = t < n ? size[t] : 0;": "  if (t >= n) return;\n  int own = size[t + 1];"}, fails: out_of_bounds}
  harmless: ["`d < 32`", "line 6: `t < n` as `t + 1 < n`"]
