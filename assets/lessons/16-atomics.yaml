format: 2
title: Atomics
summary: Updates that nothing can interrupt, the queues that they make, and a lock that hangs older GPUs.
cover: 5
knobs:
  values: {label: Different values, values: [8, 4, 2, 1]}
  order: {label: Order of warps, values: {0: In turn, 1: Mixed A, 2: Mixed B, 3: Mixed C}}
  gpu: {label: GPU, values: {v100: V100, gtx1080: GTX 1080}}
  blocks: [8]
  threads: [128]
scenes:
  count:
    source: 16-atomics/count.cu
    grid: 1
    block: 32
    args: {total: {count: 1}, got: {count: 32}}
  tickets:
    source: 16-atomics/count.cu
    grid: 8
    block: 32
    seed: $(order)
    args: {total: {count: 1}, got: {count: 256, columns: 32}}
  histogram:
    source: 16-atomics/histogram.cu
    grid: 8
    block: 256
    args: &bins
      bins: {count: 8}
      in: {count: 2048, fill: {random: $(values)}}
  block_bins:
    source: 16-atomics/block_bins.cu
    grid: 8
    block: 256
    args: *bins
  claim:
    source: 16-atomics/claim.cu
    grid: 1
    block: 32
    args: {owner: {count: 1}, won: {count: 32}}
  lock:
    source: 16-atomics/lock.cu
    preset: $(gpu)
    grid: 1
    block: 32
    args: {lock: {count: 1}, total: {count: 1}}
  count_v100:
    source: 16-atomics/count.cu
    preset: v100
    grid: 1
    block: 32
    args: {total: {count: 1}, got: {count: 32}}
  largest:
    source: 16-atomics/task.cu
    grid: $(blocks)
    block: $(threads)
    args: {best: {count: 1, fill: -2147483648}, in: {count: $(blocks * threads), fill: {random: 1000}}}
  small:
    source: 16-atomics/histogram.cu
    grid: 1
    block: 10
    args: {bins: {count: 4}, in: [1, 0, 2, 1, 3, 1, 2, 1, 0, 1]}
steps:
  - title: Many lines, one cell
    scene: small
    text: |
      These threads count how often each number occurs. Several of them must add 1 to the **same** cell of `bins`.

      A barrier cannot help, since they all write at the same stage. They need a way to take turns, and `atomicAdd` is that way.
    from: start
    at: end
    lane: 3
    view: data
    data: {show: flow}
    claims: ["sum('bins') == 10"]
  - title: One step, not three
    scene: count
    text: |
      In the lesson on races, `*total += 1` lost updates, because other threads got in between its load and its store.

      `atomicAdd` is an [[atomic]]: it loads, adds and stores as one step that nothing can interrupt. It also returns the
      number that it found.
    at: atomic
    view: warp
    ask:
      question: All $(launch.threads) lanes call it at once. What do they get back?
      choices:
        - label: All get 0
          right_if: sum('got') == 0
          why: That is what a plain load gives. With an atomic, each lane finds the work of the lanes before it.
        - label: Each gets a different number
          right_if: sum('got') == launch.threads * (launch.threads - 1) / 2
        - label: All get $(launch.threads)
          right_if: sum('got') == launch.threads * launch.threads
          why: That is the final total. Each lane gets the number that was there just before its own turn.
      then: The lanes take turns, so each finds a different number. Read them in the last row of the table. No update is lost, and `total` ends at $(element('total', 0)).
    claims: [findings == 0]
  - title: Turns come in any order
    scene: tickets
    set: {order: 1}
    text: |
      Now $(launch.blocks) [[block|blocks]] count. Each row of `got` shows the numbers that one block got back, like tickets in a
      shop. The darkest went first.

      Change the order. The rows trade places, but the total is always $(element('total', 0)). An atomic promises each
      thread a turn, but not which turn.
    at: end
    view: buffers
    buffers: [got]
    as: heat map
    knobs: [order]
    claims: ["element('total', 0) == launch.threads", findings == 0]
  - title: A histogram
    scene: histogram
    set: {values: 1}
    text: |
      Back to the counts, which are called a [[histogram]]. Each thread reads one value, and adds 1 to that value's bin. Many
      threads may pick the same bin, so the add must be atomic.

      Suppose that every value is 0, as in a black picture.
    at: atomic
    view: memory
    ask:
      question: How many turns does one warp's `atomicAdd` take?
      answer: access.passes
      choices:
        - {value: 1, why: "Lanes that only read one address can share a turn. Here each must see the result of the one before."}
        - {value: 8, why: "There are 8 bins, but all the lanes want the same one."}
        - {value: gpu.warp_width, why: "This GPU adds up the lanes' numbers first, and takes one turn for them all."}
      then: Lanes that aim at one address form a queue. The answer is right, but the work is no longer done in parallel.
  - title: Shorter queues
    text: |
      Different addresses have their own queues, so the longest queue sets the pace. With $(count(values, 'different value')) in the
      data, this [[warp]] takes $(count(access.passes, 'turn')).

      Try the other settings. The code stays the same: the cost of an atomic depends on the **data**.
    at: atomic
    view: memory
    knobs: [values]
    claims: ["access.passes < with(values = 1, access.passes)"]
  - title: Count at home first
    scene: block_bins
    text: |
      In that histogram, the whole grid queues at a few bins. So give each block its own bins in [[shared_memory|shared memory]].

      The block clears them, counts into them, and then adds each one to the real bin. [[barrier|Barriers]] keep those three stages
      apart.
    at: {event: atomic, line: "atomicAdd(&bins"}
    view: memory
    ask:
      question: How many threads of the grid now do an atomic on global memory?
      answer: on_line('atomicAdd(&bins', 'global_atomic_requests') * now.active_lanes
      choices:
        - {value: 8, why: "That is one block's share, a thread for each bin. Every block does the same."}
        - {value: launch.threads_per_block, why: "Only threads with `t < 8` reach the last atomic, and they do so in every block."}
        - {value: launch.threads, why: "Every thread counts, but into `ours`, which is in shared memory."}
      then: |
        One for each bin of each block, instead of all $(launch.threads). And look at the queues: each lane has a bin to itself.
    claims: [findings == 0, "sum('bins') == launch.threads"]
  - title: What that saves
    set: {values: 1}
    text: |
      Threads still queue in shared memory, but only with their own block, and each [[multiprocessor|SM]] serves its own queues.
      At global memory, a block's bins all go in one turn.

      In the model, the kernel with a block's own bins takes $(cycles) cycles, against $(with(scene = 'histogram', cycles)).
      The gain is largest when the values are all alike.
    runs:
      Global bins: {scene: histogram}
      A block's own bins: {scene: block_bins}
    charts:
      - {title: Turns at global memory, figure: global_atomic_passes}
      - {title: Cycles, figure: cycles}
    knobs: [values]
    claims:
      - cycles < with(scene = 'histogram', cycles)
      - with(scene = 'histogram', cycles) / cycles > with(scene = 'histogram', values = 8, cycles) / with(values = 8, cycles)
  - title: Compare and swap
    scene: claim
    text: |
      `atomicCAS(p, expected, new)` is [[compare_and_swap|compare and swap]]. In one step, it looks at `*p` and stores `new` only
      if it finds `expected`. Either way, it returns what it found.

      Here every thread tries to write its own number into `owner`.
    at: {event: atomic, done: true}
    view: warp
    ask:
      question: How many threads set `won` to 1?
      answer: sum('won')
      choices:
        - {value: 0, why: "`owner` starts at 0, so whoever goes first finds what it expects."}
        - {value: launch.threads, why: "With a plain `if`, all would see 0. But the first swap is complete before the second lane looks."}
      then: |
        One lane finds 0 and stores $(element('owner', 0)). All the others find that number, and change nothing.
        Compare and swap picks exactly one winner. If the losers try again in a loop, any update can be made atomic.
  - title: A lock
    scene: lock
    text: |
      With one winner, we can build a **spin lock**. Each thread loops until it wins, updates `total` in peace, then frees the
      lock: `atomicExch` stores 0 in it. `__threadfence()` is a [[device_fence|fence]], which keeps the update between the taking
      and the freeing.

      On this $(gpu.name), the winner has gone ahead while the others spin. The total ends at $(element('total', 0)).
    at: {event: global store, nth: 3}
    view: warp
    claims: ["element('total', 0) == launch.threads", findings == 0, now.active_lanes == 1]
  - title: The same lock, a year earlier
    set: {gpu: gtx1080}
    text: |
      The V100 belongs to the Volta family of $(with(gpu = 'v100', digits(gpu.year, 4))). Before Volta, lanes that leave a loop had to wait at its
      end for the rest of their warp.

      We run the same kernel on a $(gpu.name), from $(digits(gpu.year, 4)).
    at: finding
    view: warp
    ask:
      question: What happens?
      choices:
        - label: It works, but more slowly
          right_if: findings == 0 and element('total', 0) == launch.threads
          why: The winner frees the lock after the loop. It cannot get there until the others leave the loop, and they need the lock.
        - label: Some updates are lost
          right_if: element('total', 0) > 0 and element('total', 0) < launch.threads
          why: The lock never lets two threads in. The trouble is that not even the winner gets to `total`.
        - label: It never finishes
          right_if: finding.kind == 'deadlock'
      then: |
        The winner waits for the losers, and the losers wait for the winner: a [[deadlock]]. Volta's
        [[independent_thread_scheduling|independent thread scheduling]] lets each path make progress. AMD's and Apple's
        GPUs have nothing like it, so this lock is not safe there either.
  - title: What to remember
    scene: lock
    text: |
      - An atomic loses no update, but promises no order.
      - Threads that aim at one address must queue. Combine within a block first.
      - Where one atomic will do, such as `atomicAdd` or `atomicMax`, use it instead of a lock. A lock is slow even where it works.
    runs:
      "`atomicAdd`": {scene: count_v100}
      Spin lock: {scene: lock}
    charts:
      - {title: Cycles for one warp to count on a V100, figure: cycles}
    claims: ["cycles > 10 * with(scene = 'count_v100', cycles)"]
task:
  title: Your turn
  scene: largest
  text: |
    This kernel looks for the largest of $(launch.threads) numbers, but its threads race for `best`.

    Mend it with `atomicMax(p, x)`, which keeps the larger of `*p` and `x`. Take at most 64 turns at global memory.
  results: [best]
  at_most: {figure: global_atomic_passes, limit: 64, label: Turns at global memory}
  hints:
    - "`atomicMax(best, x)` is right, but every thread then queues at one address."
    - Give the block a `__shared__ int`, and find the block's largest number there first.
    - One thread sets it to `INT_MIN`, since the numbers may all be negative. Then all threads use `atomicMax` on it, and one thread passes it on. Put barriers between the stages.
  solution:
    source: 16-atomics/solution.cu
    text: Each block settles its own contest in shared memory, so only $(global_atomic_passes) threads, one from each, queue at `best`.
  cases: [{blocks: 1, threads: 1}, {blocks: 2, threads: 4}, {blocks: 3, threads: 40}]
  example: {blocks: 2, threads: 4}
  wrong:
    - {change: {"ours = INT_MIN": "ours = 0"}, fails: wrong_value}
    - {change: {"atomicMax(&ours, x)": "atomicMax(best, x)"}, fails: limit}
    - {change: {"atomicMax(best, ours)": "atomicExch(best, ours)"}, fails: wrong_value}
