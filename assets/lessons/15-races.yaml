format: 2
title: Races and barriers
summary: What goes wrong when threads share memory, and how a barrier puts them in order.
cover: 4
knobs:
  blocks: {label: Blocks, values: [1, 8, 32]}
  order: {label: Order of warps, values: {0: In turn, 1: Mixed A, 2: Mixed B, 3: Mixed C}}
  wait: {label: Wait at line 6, values: {0: "No", 1: "Yes"}}
  again: {label: Second barrier, values: {0: Without, 1: With}}
scenes:
  count:
    source: 15-races/count.cu
    grid: 1
    block: 32
    args: {total: {count: 1}}
  crowd:
    source: 15-races/count.cu
    grid: $(blocks)
    block: 128
    seed: $(order)
    args: {total: {count: 1}}
  reverse:
    source: 15-races/reverse.cu
    grid: 1
    block: 256
    seed: $(order)
    args:
      out: {count: 256, columns: 32}
      in: {count: 256, fill: iota, columns: 32}
      wait: $(wait)
  swap:
    source: 15-races/swap.cu
    grid: 1
    block: 32
    args: {out: {count: 32}, in: {count: 32, fill: iota}}
  rows:
    source: 15-races/rows.cu
    grid: 1
    block: 128
    args: {out: {count: 512}, in: {count: 512, fill: iota}, again: $(again)}
  repeat:
    source: 15-races/repeat.cu
    grid: 1
    block: 128
    args: {out: {count: 128}, in: {count: 128, fill: iota}, n: 48}
  across:
    source: 15-races/across.cu
    preset: toy
    grid: 24
    block: 64
    args: {out: {count: 1536}, copy: {count: 1536}, in: {count: 1536, fill: iota}, n: 1536}
  spread:
    source: 15-races/task.cu
    grid: 1
    block: 128
    args: {out: {count: 128}, in: {count: 128, fill: {random: 10}}}
  small:
    source: 15-races/small.cu
    grid: 1
    block: 8
    args: {out: {count: 8}, in: {count: 8, fill: {random: 10}}}
steps:
  - title: Where the lines cross
    scene: small
    text: |
      These threads reverse an array. Each puts one number into a [[tile]], and takes out one that **another** thread put there.

      Wherever a number passes from thread to thread, the write must come before the read. Here a [[barrier]] sees to that. This
      lesson shows what happens without one.
    from: start
    at: end
    lane: 1
    view: data
    data: {show: steps}
    claims: [findings == 0]
  - title: Everyone adds one
    scene: count
    text: |
      It is safe for each [[thread]] to work on its own element. Here $(launch.threads) threads of one [[warp]] all add 1
      to the same number.
    at: {event: global load, done: true}
    view: warp
    instructions: true
    ask:
      question: What does `total` hold at the end?
      answer: element('total', 0)
      choices:
        - {value: launch.threads, why: "That needs each thread to finish before the next begins. But `+=` is three steps: load, add, store."}
        - {value: 0, why: The stores do not cancel each other. One of them stays.}
        - {value: launch.threads / 2, why: "The lanes do not take turns at all. They load together, before any of them has stored."}
      then: |
        `+=` is a load, an add and a store. This is the load: every [[lane]] gets 0. So every lane stores 1, and
        $(launch.threads - element('total', 0)) updates are lost.
    claims: ["element('total', 0) == 1"]
  - title: A race
    scene: crowd
    set: {blocks: 32}
    text: |
      Two threads touch one address, at least one of them writes, and nothing puts them in order. That is a [[race]]: the
      answer depends on timing. Warpwalk reports it as a **finding**, and draws two of the threads.

      Here $(launch.threads) threads each add 1, but the total is only $(element('total', 0)). Try the other settings, and watch
      that number. The next lesson mends this kernel.
    at: finding
    view: memory
    knobs: [blocks, order]
    claims: ["finding.kind == 'race'", "element('total', 0) < launch.threads"]
  - title: Passing numbers on
    scene: reverse
    text: |
      This [[block]] reverses an array. Each thread puts one number in [[shared_memory|shared memory]], then takes one from
      the other end. `wait` is false, so line 6 does nothing.
    at: {event: finding, nth: last}
    view: memory
    ask:
      question: Thread 0 reads `tile[255]`. What does it get?
      choices:
        - label: "`in[255]`, since line 5 comes before line 7"
          right_if: findings == 0
          why: That is the order within one thread. Thread 255 is in another warp, which may not have reached line 5.
        - label: It depends on which warp is ahead
          right_if: finding.kind == 'race' or finding.kind == 'uninitialized'
        - label: Nothing yet; the read waits for the write
          right_if: stall_barrier > 0
          why: Memory does not know that a write is on its way. A read takes whatever is there.
      then: |
        Warps run at their own pace, and the writer is in a different warp from the reader. This is a race too. The picture shows one such pair of threads.
  - title: The damage
    text: |
      `out` should count down from 255, and so fade from light to dark. Each row is one warp's.

      But a warp that reads too early gets whatever was lying in shared memory. Here that is 0, the darkest colour; on a real GPU it
      could be anything.

      Try other orders. Then set `wait`, which turns on line 6.
    at: end
    view: buffers
    buffers: [out]
    as: heat map
    knobs: [wait, order]
    claims: ["sum('out') != sum('in')", "with(wait = 1, sum('out')) == sum('in')"]
  - title: The barrier
    set: {wait: 1}
    text: |
      `__syncthreads()` is a [[barrier]]. No thread of the block passes it until all have arrived. Whatever was written
      before it is safe to read after it.

      Each of the block's $(launch.warps_per_block) warps has a track, and the purple line across them is the barrier. Watch the early
      ones wait there for the last.
    from: {event: global load}
    at: {event: barrier, warp: 3}
    view: warp
    instructions: true
    claims: [findings == 0, "element('out', 0) == 255"]
  - title: Only one warp
    scene: swap
    text: |
      Here neighbours swap their numbers, with no barrier between the write and the read. But all $(launch.threads) threads are
      lanes of one warp. We ran it, and every number in `out` is right.
    at: finding
    view: memory
    ask:
      question: Is the kernel correct?
      choices:
        - label: No, it still has a race
          right_if: finding.kind == 'race'
        - label: Yes, the right answer proves it
          right_if: findings == 0
          why: A race can give the right answer a million times, then fail on another GPU or with another compiler.
        - label: Yes, a warp's lanes always move together
          right_if: findings == 0
          why: They usually do, but nothing promises it. Lanes can drift apart, and the compiler may reorder the two accesses.
      then: |
        The answer was right by luck, and the race is reported all the same. Lanes that talk through memory need
        `__syncwarp()`, a [[warp_barrier|barrier for one warp]].
    claims: ["element('out', 0) == 1 and element('out', 31) == 30 and sum('out') == sum('in')"]
  - title: Using the tile again
    scene: rows
    text: |
      This block reverses four rows, one after another, in the same tile. A barrier stands between each row's write and its read.
      `again` is false, so line 9 does nothing.
    at: finding
    view: memory
    ask:
      question: Can anything still go wrong?
      choices:
        - label: No, one barrier for each tile is enough
          right_if: findings == 0
          why: Follow a fast warp round the loop. After its read on line 8, nothing stops it from reaching line 6.
        - label: A warp may read the tile before it is full
          right_if: with(again = 1, findings) > 0
          why: The barrier on line 7 rules that out. Look at what happens after the read.
        - label: A warp may refill the tile too soon
          right_if: finding.kind == 'race' and with(again = 1, findings) == 0
      then: |
        A fast warp can write the next row while a slow one still reads this row. A tile in a loop needs two barriers:
        one for "it is full", and one for "we have all finished with it".
  - title: A barrier inside an `if`
    scene: repeat
    text: |
      Only the first 48 threads write to the tile, so the programmer made only those threads call the barrier. All
      $(launch.threads) threads read the tile afterwards.
    at: {event: finding, nth: last}
    view: memory
    ask:
      question: What do the other threads do about the barrier?
      choices:
        - label: They wait there anyway
          right_if: findings == 0
          why: A thread waits only at a barrier that it reaches. These threads jump over it.
        - label: They skip it, which breaks the kernel
          right_if: findings > 0
        - label: They skip it, which is safe for readers
          right_if: findings == 0
          why: The readers are the very threads that need to wait. They may reach the tile before anything is in it.
      then: |
        Every thread of a block must reach the same barrier. If some skip it, a real GPU may give wrong answers, or hang.
        Put the work inside the `if`, and the barrier after it.
  - title: Many blocks
    scene: across
    text: |
      Now $(launch.blocks) blocks reverse one long array through [[global_memory|global memory]]. This GPU has room for
      $(launch.blocks_per_sm * gpu.multiprocessors) blocks at a time. Block 0 reads what the last block writes.
    at: barrier release
    view: chip
    highlight: [dispatcher, sm 0]
    ask:
      question: When block 0 passes its barrier, where is the last block?
      choices:
        - label: At the barrier too
          right_if: findings == 0
          why: A barrier joins one block only. If it waited for the whole grid, no block would finish and make room for the rest.
        - label: It has finished
          right_if: so_far('global_store_requests') == global_store_requests
          why: It needs a free place before it can even start, and no block has left yet.
        - label: It has not started
          right_if: so_far('global_load_requests') <= now.running_blocks * launch.warps_per_block and now.running_blocks < launch.blocks
      then: |
        It is still in the queue at the top. A barrier joins **one block**, never the [[grid]], so this kernel has a race.
        To wait for every block, end the kernel and launch a second one.
    claims: ["finding.kind == 'race'", "element('out', 0) != 1535"]
  - title: What to remember
    scene: rows
    set: {again: 1}
    text: |
      - A right answer does not prove that there is no race.
      - Put a barrier between a write and another thread's read, and another before the next write.
      - Every thread of the block must reach it.
      - It joins one block only.
    view: code
    lines: [__syncthreads]
    claims: [findings == 0]
task:
  title: Your turn
  scene: spread
  text: |
    In each round, every thread but the first should add the number that its left neighbour had **before** that round.

    Mend the kernel so that it has no findings. Waiting costs time, so each warp may pass at most 10 barriers.
  results: [out]
  at_most: {figure: barriers / launch.warps_per_block, limit: 10, label: Barriers for each warp}
  hints:
    - Thread 0 never reaches the barrier. Move it out of the `if`.
    - "`s[t] += s[t - 1]` reads a number that the neighbour is changing. Split it into a read and a write."
    - Read the neighbour into a variable, wait, then add it. Each round needs two barriers.
  solution:
    source: 15-races/solution.cu
    text: |
      The first barrier says that all the numbers are ready. The second says that everyone has read, so it is safe to write.
      Both are outside any `if`.
  wrong:
    - {change: {"__syncthreads();\n    s[t] += left": "s[t] += left"}, fails: race}
    - {change: {"  for (int round": "  if (t == 0) { out[0] = in[0]; return; }\n  for (int round"}, fails: barrier_divergence}
    - {change: {__syncthreads: __syncwarp}, fails: race}
