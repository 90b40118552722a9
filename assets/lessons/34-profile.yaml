format: 2
title: Reading a profile
summary: From a counter in Nsight Compute to its cause, and to the line that must change.
cover: 2
scenes:
  a:
    source: 34-profile/a.cu
    preset: toy
    grid: 8
    block: 256
    args: &data {out: {count: 2048}, in: {count: 2048, columns: 32, fill: {random: 100}}}
  b: {source: 34-profile/b.cu, preset: toy, grid: 8, block: 256, args: *data}
  c: {source: 34-profile/c.cu, preset: toy, grid: 8, block: 256, args: *data}
  task:
    source: 34-profile/task.cu
    grid: 1
    block: 32
    args: {out: {count: 32}, m: {count: 1024, columns: 32, fill: {random: 8}}}
steps:
  - title: Numbers without pictures
    scene: a
    text: |
      A real card draws no pictures. A **profiler** runs your kernel and gives you counters; NVIDIA's is Nsight Compute, or `ncu`.

      Here are three slow kernels, with the names that it gives their counters. A *request* is one warp's load, and a *wavefront* is a [[pass]] of the banks.
    runs: &three {Kernel A: {scene: a}, Kernel B: {scene: b}, Kernel C: {scene: c}}
    table: &profile
      "*Sectors/Req, for global loads*": $(transactions_per_load)
      "*Wavefronts for each shared load*": $(passes_per_shared_load)
      "*Avg. Active Threads Per Warp*": $(round(32 * lane_use))
      "*Achieved Occupancy*": $(percent(achieved_occupancy))
    ask:
      question: What is wrong with kernel A?
      covers: false
      choices:
        - label: Its loads do not coalesce
          right_if: transactions_per_load > 8
        - label: It has bank conflicts
          right_if: passes_per_shared_load > 4
          why: Its shared loads take one pass each, which is the least.
        - label: Its warps diverge
          right_if: lane_use < 0.7
          why: Nearly all of its 32 lanes are active.
      then: A warp that loads 32 floats needs only 4 [[sector|sectors]]. Compare each counter with the **best** that it could be.

  - title: From the counter to the line
    text: |
      A profiler also gives each counter by source line. Here all
      $(on_line('= in[', 'global_load_transactions')) sectors belong to the marked one.

      Now picture what the lanes do there. Their floats lie 8 apart, so each has a sector to itself.
    at: global load
    view: memory
    lines: ["= in["]

  - title: The second kernel
    scene: b
    text: Go down kernel B's column, and look for the figure that is furthest from its best.
    runs: *three
    table: *profile
    ask:
      question: What is wrong with kernel B?
      covers: false
      choices:
        - label: Its loads do not coalesce
          right_if: transactions_per_load > 8
          why: Four sectors are the least for 32 floats.
        - label: It has bank conflicts
          right_if: passes_per_shared_load > 4
        - label: Its warps diverge
          right_if: lane_use < 0.7
          why: Nearly all of its 32 lanes are active.
      then: One pass would do, and it takes $(passes_per_shared_load). AMD says *wavefront* for a warp, so beware the word.

  - title: The cause of the passes
    text: |
      The lanes read words that lie 8 apart, so they meet in 4 of the 32 [[bank|banks]].

      This warp wastes $(access.passes - 1) passes. Nsight Compute counts the $(shared_conflict_passes) wasted passes of the whole launch as *bank conflicts*.
    at: shared load
    view: memory

  - title: The third kernel
    scene: c
    text: |
      Kernel C uses both memories perfectly. Its occupancy is much like the others', so that tells us nothing.
    runs: *three
    table: *profile
    ask:
      question: What is wrong with kernel C?
      covers: false
      choices:
        - label: Its loads do not coalesce
          right_if: transactions_per_load > 8
          why: Four sectors are the least for 32 floats.
        - label: It has bank conflicts
          right_if: passes_per_shared_load > 4
          why: Its shared loads take one pass each, which is the least.
        - label: Its warps diverge
          right_if: lane_use < 0.7
      then: On average, an instruction serves only $(round(32 * lane_use)) lanes. Look for a branch or a loop that depends on the data.

  - title: The cause of the idle lanes
    text: |
      Each thread loops as often as its number says, so the warp goes round until the lane with the largest is done. In this round,
      only $(now.active_lanes) lanes are still at work.
    at: {line: "sum += k", opcode: add.rn.f32, nth: 70}
    view: warp
    instructions: false

  - title: Does it matter?
    text: |
      A bad counter matters only if the warps wait for it. So start with the **stalls**, which count the cycles that they wait, by cause.

      *Long Scoreboard* is global memory, *Short Scoreboard* is shared memory, and *Wait* is arithmetic. So B's and C's faults show here. Kernel A waits about as long as the
      others, since a cache catches its waste.

      **Remember:** find the largest stall, then its counter, then its line. Change one thing, and measure again.
    runs: *three
    charts:
      - {title: Stall Long Scoreboard, figure: stall_memory}
      - {title: Stall Short Scoreboard, figure: stall_shared_memory}
      - {title: Stall Wait, figure: stall_result}
    claims: ["abs(with(scene = 'a', stall_memory) / stall_memory - 1) < 0.2"]
task:
  title: Follow the counters
  scene: task
  text: |
    A profile of this kernel shows $(transactions_per_load) sectors for each request, and $(passes_per_shared_load) wavefronts for
    each shared load. Bring both down to their least.

    That is the end of the course. Next, open a kernel of your own.
  results: [out]
  at_most:
    - {figure: global_load_transactions, limit: 128, label: Sectors loaded}
    - {figure: shared_conflict_passes, limit: 0, label: Passes lost to bank conflicts}
  hints:
    - The lanes differ in `t`. In which two places does `t` choose a row?
    - The tile can be filled in any order. Let the lanes run along a row of `m`.
    - A spare column spreads a column of the tile over all the banks.
  solution:
    source: 34-profile/solution.cu
    text: Swapping two indices mends the loads, and one spare column mends the banks.
  wrong:
    - {change: {"[33]": "[32]"}, fails: limit}
    - {change: {"tile[k][t] =": "tile[t][k] ="}, fails: wrong_value}
