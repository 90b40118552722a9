format: 2
title: Histograms
summary: The data chooses where to write. Private copies of the bins keep the queues short.
cover: 4
knobs:
  way: {label: Kernel, values: {direct: Global bins, private: Private bins}}
  values: {label: Different values, values: [4, 2, 1]}
  blocks: {label: Blocks, values: [32, 16, 8, 4]}
  n: [1000]
scenes:
  small:
    source: 27-histograms/$(way).cu
    grid: 3
    block: 8
    args: &small {bins: {count: 4}, in: {count: 24, columns: 8, fill: {random: 4}}, n: 24}
  plain:
    source: 27-histograms/plain.cu
    grid: 3
    block: 8
    args: *small
  large:
    preset: toy
    source: 27-histograms/$(way).cu
    grid: $(blocks)
    block: 128
    args: {bins: {count: 4}, in: {count: 4096, fill: {random: $(values)}}, n: 4096}
  task:
    source: 27-histograms/task.cu
    grid: 3
    block: 32
    args: {bins: {count: 40, fill: 0}, in: {count: $(n), fill: {random: 40}}, n: $(n)}
steps:
  - title: The data chooses the place
    scene: small
    text: |
      A [[histogram]] counts how often each value occurs. Each thread reads a number, and adds 1 to that number's bin.

      Usually a thread's index says where it writes. Here the data does, which is called a [[scatter]]. Follow the
      lines from block 0's row: several end at the same bin. The other blocks add their rows too.
    from: global load
    at: {event: atomic, done: true}
    view: data
    data: {show: flow}
    claims: ["sum('bins') == 24"]

  - title: Without the atomic
    scene: plain
    text: This kernel says `bins[in[i]]++` instead. It is given the same 24 numbers.
    at: end
    view: data
    data: {show: flow}
    ask:
      question: What do the four bins add up to?
      choices:
        - label: "24"
          right_if: sum('bins') == 24
          why: Threads that pick the same bin all load the same count, and all store that count plus 1.
        - label: Fewer than 24
          right_if: sum('bins') < 24
        - label: More than 24
          right_if: sum('bins') > 24
          why: No thread adds twice. An update can only be lost.
      then: They add up to $(sum('bins')). Threads that pick the same bin overwrite each other's counts, so a histogram needs [[atomic|atomics]].

  - title: One hot counter
    scene: large
    set: {values: 1}
    text: |
      Real data is seldom even: a photograph of the night sky is nearly all black. When the data holds just $(count(values, 'value')), this
      warp's atomic takes $(count(access.passes, 'turn')).

      Every other warp of the grid queues at the same few addresses. Try the other settings.
    knobs: [values]
    at: atomic
    view: memory

  - title: A copy for each block
    scene: small
    set: {way: private}
    text: |
      Give each block bins of its own, in [[shared_memory|shared memory]]. It clears them, counts into them, and then adds them
      to the real ones. This is [[privatisation]].

      Here `ours` counts only block 0's row, and `bins` has the totals of all $(launch.blocks) blocks. It works because sums can be
      taken in any order.
    from: {event: barrier release}
    at: {event: atomic, line: "&bins[t]", done: true}
    lane: 1
    view: data
    data: {show: flow}
    claims: [findings == 0, "element('bins', 1) == with(way = 'direct', element('bins', 1))"]

  - title: What reaches global memory
    scene: large
    set: {values: 1, way: private}
    text: We count $(sum('bins')) equal numbers with $(launch.blocks) blocks. With global bins, one bin is updated $(with(way = 'direct', global_atomic_passes)) times.
    runs: way
    charts:
      - {title: Turns at global memory, figure: global_atomic_passes}
      - {title: Cycles, figure: cycles}
    ask:
      question: How often is it updated with private bins?
      answer: global_atomic_passes
      choices:
        - {value: 1, why: Each block has a total of its own to bring.}
        - {value: launch.blocks * launch.warps_per_block, why: "A block's warps share one set of bins, and only one thread passes each bin on."}
      then: Once for each block. The other turns are taken in shared memory, where each SM serves its own.
    claims: ["cycles < with(way = 'direct', cycles)"]

  - title: Fewer copies
    set: {way: private}
    text: |
      Every copy must be cleared and merged, and with hundreds of bins that can cost more than the counting. The kernel's
      [[grid_stride_loop|grid-stride loop]] lets fewer blocks do the same job.

      **Remember:** count privately, merge once, and make only as many copies as fill the chip.
    runs: {32 blocks: {blocks: 32}, 16 blocks: {blocks: 16}, 8 blocks: {blocks: 8}, 4 blocks: {blocks: 4}}
    charts:
      - {title: Merges, figure: global_atomic_requests}
      - {title: Instructions, figure: warp_instructions}
    claims: ["with(blocks = 4, sum('bins')) == 4096"]
task:
  title: More bins than threads
  scene: task
  text: |
    This kernel counts exam marks, with $(global_atomic_requests) atomics by warps on global memory. Privatise it, so that
    there are at most 6.

    Take care: there are 40 bins, and a block has only 32 threads.
  results: [bins]
  at_most: {figure: global_atomic_requests, limit: 6, label: Global atomics by warps}
  hints:
    - Clear, count and merge, with a barrier between the stages.
    - Clearing and merging each need a loop that starts at `threadIdx.x` and goes up by 32.
  solution:
    source: 27-histograms/solution.cu
    text: The block strides over its bins just as the grid strides over the data.
  cases: [{n: 1}, {n: 12}, {n: 97}]
  example: {n: 12}
  inputs: [equal, largest first, largest last]
  wrong:
    - {change: {"b += 32": "b += 40"}, fails: uninitialized}
    - {change: {"b < 40; b += 32)\n    atomicAdd": "b < 32; b += 32)\n    atomicAdd"}, fails: unwritten}
