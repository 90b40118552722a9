format: 2
title: Reduction and scan
summary: Four ways to add up an array in a few steps, running totals, and why sums of floats differ.
cover: 1
knobs:
  level: {label: Level, values: [1, 2, 3, 4, 5]}
  method: {label: Method, values: {pairs: Pairs, packed: Packed, halves: Halves, shuffles: Shuffles}}
  blocks: [4]
scenes:
  sum:
    source: 17-reduction/$(method).cu
    grid: 1
    block: 256
    args:
      out: {count: 1}
      in: [
        1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28,
        29, 30, 31, 32, 33, 34, 35, 36, 37, 38, 39, 40, 41, 42, 43, 44, 45, 46, 47, 48, 49, 50, 51, 52, 53, 54,
        55, 56, 57, 58, 59, 60, 61, 62, 63, 64, 65, 66, 67, 68, 69, 70, 71, 72, 73, 74, 75, 76, 77, 78, 79, 80,
        81, 82, 83, 84, 85, 86, 87, 88, 89, 90, 91, 92, 93, 94, 95, 96, 97, 98, 99, 100, 101, 102, 103, 104,
        105, 106, 107, 108, 109, 110, 111, 112, 113, 114, 115, 116, 117, 118, 119, 120, 121, 122, 123, 124, 125,
        126, 127, 128, 129, 130, 131, 132, 133, 134, 135, 136, 137, 138, 139, 140, 141, 142, 143, 144, 145, 146,
        147, 148, 149, 150, 151, 152, 153, 154, 155, 156, 157, 158, 159, 160, 161, 162, 163, 164, 165, 166, 167,
        168, 169, 170, 171, 172, 173, 174, 175, 176, 177, 178, 179, 180, 181, 182, 183, 184, 185, 186, 187, 188,
        189, 190, 191, 192, 193, 194, 195, 196, 197, 198, 199, 200, 201, 202, 203, 204, 205, 206, 207, 208, 209,
        210, 211, 212, 213, 214, 215, 216, 217, 218, 219, 220, 221, 222, 223, 224, 225, 226, 227, 228, 229, 230,
        231, 232, 233, 234, 235, 236, 237, 238, 239, 240, 241, 242, 243, 244, 245, 246, 247, 248, 249, 250, 251,
        252, 253, 254, 255, 256]
  fractions:
    source: 17-reduction/$(method).cu
    grid: 1
    block: 256
    args: {out: {count: 1}, in: {count: 256, fill: [0.1, 0.2, 0.3, 0.4, 0.5]}}
  warp_sum:
    source: 17-reduction/warp_sum.cu
    grid: 1
    block: 32
    args:
      out: {count: 1}
      in: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16,
        17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31, 32]
  scan:
    source: 17-reduction/scan.cu
    grid: 1
    block: 32
    args: {out: {count: 32}, in: {count: 32, fill: [3, 1, 4, 1, 5, 2, 1]}}
  largest:
    source: 17-reduction/task.cu
    grid: $(blocks)
    block: 256
    args: {out: {count: $(blocks)}, in: {count: $(256 * blocks), columns: 32, fill: {random: 1000}}}
  small_pairs:
    source: 17-reduction/small_pairs.cu
    grid: 1
    block: 16
    args: &sixteen {out: {count: 1}, in: [3, 1, 4, 1, 5, 9, 2, 6, 5, 3, 5, 8, 9, 7, 9, 3]}
  small_halves: {source: 17-reduction/small_halves.cu, grid: 1, block: 16, args: *sixteen}
steps:
  - title: Many numbers into one
    scene: small_pairs
    text: |
      Turning an array into one number, such as its sum, is a [[reduction]]. One thread would add these 16 numbers one by one.

      A [[block]] can work like a knockout tournament. It adds pairs, all at once, then pairs of those sums, and so on. Each row
      of sums is one **level**.

      A [[barrier]] separates the levels, since each reads what other threads wrote in the one before.
    from: start
    at: end
    view: data
    data: {show: steps}
    claims: [findings == 0, "element('out', 0) == sum('in')"]
  - title: A larger tree
    scene: sum
    text: Sixteen numbers took four levels. Now a block of 256 threads adds up the numbers from 1 to 256.
    at: end
    view: data
    data: {show: steps}
    ask:
      question: How many levels does it take?
      answer: barriers / launch.warps_per_block
      choices:
        - {value: 16, why: "Fewer still. Halve 256 again and again, and count the halvings until you reach 1."}
        - {value: 64, why: "There are 16 times as many numbers, but each level halves them."}
        - {value: 255, why: "There are 255 additions, but each level does many of them at once."}
      then: |
        Each level halves the numbers that are left, so 1 to 256 sum to $(element('out', 0)) in
        $(barriers / launch.warps_per_block) levels. Twice as many numbers would need just one more.
    claims: [findings == 0]
  - title: Idle lanes
    text: |
      Call this first method **Pairs**. Its working threads are spread thinly: at level $(level), this [[warp]] adds in
      only $(now.active_lanes) of its $(now.present_lanes) [[lane|lanes]].

      That is [[divergence]]. Every warp must still run the addition, for a few lanes each.
    at: {line: "s[t] += s[t + d]", opcode: add.rn.f32, nth: $(level)}
    view: warp
    instructions: false
    knobs: [level]
    set: {level: 2}
  - title: Packing the workers
    set: {method: packed}
    text: |
      The **Packed** method adds the same pairs, but gives them to the first threads. Warps are now full or have nothing to do, until the last few levels.

      At the first level, threads 0, 1, 2 and so on read `s[0]`, `s[2]`, `s[4]` and so on.
    at: {event: shared load, nth: $(2 * level)}
    view: memory
    knobs: [level]
    ask:
      question: What new cost does that bring?
      choices:
        - label: A race
          right_if: findings > 0
          why: Each pair belongs to one thread, and barriers separate the levels.
        - label: More additions
          right_if: float_operations > with(method = 'pairs', float_operations)
          why: The additions are the same. Only the threads that do them have changed.
        - label: Bank conflicts
          right_if: shared_conflict_passes > with(method = 'pairs', shared_conflict_passes)
      then: |
        The lanes read $(2 * variable('d')) floats apart,
        so they meet in the same [[bank|banks]]. At level $(level), this load takes $(count(access.count, 'pass')).
  - title: Half onto half
    scene: small_halves
    text: |
      We may add the numbers in any pairs that we like. The **Halves** method cuts the array in two, and slides the second half
      onto the first. Here thread `t` adds `s[t + 8]`, then `s[t + 4]`, and so on.

      The sums gather at the left, with no gaps.
    from: start
    at: end
    view: data
    data: {show: steps}
  - title: Neighbours all the way
    scene: sum
    set: {method: halves}
    text: |
      With 256 numbers, thread `t` first adds `s[t + 128]`. The workers are neighbours, and so are their numbers.

      At level $(level), this load takes $(count(access.count, 'pass')).
    at: {event: shared load, nth: $(2 * level)}
    view: memory
    knobs: [level]
    claims: [shared_conflict_passes == 0, findings == 0]
  - title: From lane to lane
    scene: warp_sum
    text: |
      Lanes of one warp can do without memory. A [[shuffle]] lets each lane read another lane's register, with no barrier.

      `__shfl_down_sync(~0u, x, d)` gives each lane the `x` of the lane `d` places higher. `~0u` says that all lanes take part.
      Lane 0 starts with 1, lane 1 with 2, and so on.
    at: shuffle
    view: warp
    lane: 0
    ask:
      question: What does lane 0 receive from the first shuffle?
      answer: element('in', 16)
      choices:
        - {value: "element('in', 1)", why: "That is its neighbour's number. The first shuffle has `d` at 16."}
        - {value: "element('in', 15)", why: "It reads lane 16, and lanes count from 0."}
        - {value: "element('in', 0) + element('in', 16)", why: "A shuffle only moves a number. The `+=` then does the adding."}
      then: Follow the arrows. All the numbers move in one instruction. A lane with nobody that far above it gets its own number back.
  - title: A warp's sum in five shuffles
    set: {level: 2}
    text: |
      This is Halves again, inside a warp. The distance halves at each level, and the sum gathers in lane 0. Try the other settings to
      follow it.

      Our fourth method, **Shuffles**, does this in every warp. It needs shared memory only to add up one number from each.
    at: {event: shuffle, nth: $(level)}
    view: warp
    knobs: [level]
    claims: [findings == 0, "element('out', 0) == sum('in')"]
  - title: Four reductions, side by side
    scene: sum
    text: |
      All four get the same sum. They differ in how well they fit the hardware.

      Read along the rows. Packing cures most of the divergence, and gets rid of the slow remainder, `%`, too. Halves cures the bank conflicts, and
      shuffles remove most barriers.
    runs: method
    table:
      Sum: $(element('out', 0))
      Divergent branches: $(divergent_branches)
      Passes lost to conflicts: $(shared_conflict_passes)
      Barriers for each warp: $(barriers / launch.warps_per_block)
    charts:
      - {title: Cycles, figure: cycles}
    claims:
      - with(method = 'packed', divergent_branches) < divergent_branches
      - with(method = 'halves', shared_conflict_passes) < with(method = 'packed', shared_conflict_passes)
      - with(method = 'shuffles', barriers) < barriers / 2
      - with(method = 'shuffles', element('out', 0)) == element('out', 0)
  - title: Adding fractions
    scene: fractions
    text: |
      We give the same four kernels the floats 0.1, 0.2, 0.3, 0.4 and 0.5, over and over. Pairs prints $(digits(element('out', 0), 9)), but
      Halves prints $(with(method = 'halves', digits(element('out', 0), 9))).
    runs: method
    table:
      Sum: $(digits(element('out', 0), 9))
      Findings: $(findings)
    ask:
      question: Which of the two has a bug?
      choices:
        - label: Pairs
          right_if: findings > 0 or abs(element('out', 0) - sum('in')) > 0.001
          why: It adds each number exactly once. A float keeps only about seven digits, and the two sums are that close.
        - label: Neither
          right_if: findings + with(method = 'halves', findings) == 0 and abs(element('out', 0) - with(method = 'halves', element('out', 0))) < 0.001
        - label: Halves
          right_if: with(method = 'halves', findings) > 0 or abs(with(method = 'halves', element('out', 0)) - sum('in')) > 0.001
          why: It adds each number exactly once. A float keeps only about seven digits, and the two sums are that close.
      then: |
        Each addition of floats rounds its result, so a different order can change the last digits. Expect that between a GPU
        and a CPU too. Test floats for being **close**, never with `==`.
    claims: ["element('out', 0) != with(method = 'halves', element('out', 0))"]
  - title: Running totals
    scene: scan
    text: |
      A [[scan]] keeps every running total: 3, 1, 4, 1 becomes $(element('out', 0)), $(element('out', 1)),
      $(element('out', 2)), $(element('out', 3)). It looks like a job for one thread, but levels work here too.

      Each lane adds the number from 1 lane to its left, then 2, 4, 8 and 16. Each level doubles the stretch that a lane has summed.
      Click a number to light up all that went into it.
    at: end
    view: data
    data: {show: steps}
    claims: ["element('out', 31) == sum('in')", "sources('out', 31) == 32", findings == 0]
  - title: What to remember
    scene: sum
    text: |
      - A tree reduces many numbers in a few levels. It works for the largest or smallest number too.
      - Keep the working threads side by side, and their data too.
      - Within a warp, use shuffles.
      - The order of additions can change a float's last digits.
    view: code
    runs: method
    lines: ["+="]
task:
  title: Your turn
  scene: largest
  text: |
    Each block finds the largest of its 256 numbers, but thread 0 does all the work. That takes $(cycles) cycles in the model.

    Use a tree, and bring it down to 1,200 cycles or fewer.
  results: [out]
  at_most: {figure: cycles, limit: 1200, label: Cycles in the model}
  hints:
    - The Halves method works with `max` in place of `+`.
    - Start with `d` at 128, and halve it. Threads with `t < d` compare `s[t]` with `s[t + d]`.
    - Each level needs a barrier, outside the `if`.
  solution:
    source: 17-reduction/solution.cu
    text: Halves finds the largest in $(barriers / launch.blocks / launch.warps_per_block) levels and $(cycles) cycles.
  cases: [{blocks: 1}]
  example: {blocks: 1}
  wrong:
    - {change: {"d > 0": "d > 1"}, fails: wrong_value}
    - {change: {"= in[blockIdx.x * 256 + t]": "= max(0, in[blockIdx.x * 256 + t])"}, fails: wrong_value}
    - {change: {"    __syncthreads();": "    if (t < d) __syncthreads();"}, fails: skipped_barrier}
    - {change: {"    __syncthreads();": "    if (d >= 32) __syncthreads();"}, fails: race}
