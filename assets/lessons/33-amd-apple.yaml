format: 2
title: Inside AMD's and Apple's GPUs
summary: Wider warps, a scalar unit, several dies, and one memory for both processors.
cover: 4
knobs:
  gpu: {label: GPU, values: {mi300x: MI300X, rx7900xtx: RX 7900 XTX, m4max: M4 Max}}
  threads: {label: Threads in a block, values: [128, 32, 64, 96]}
  blocks: [2]
scenes:
  scale:
    source: 33-amd-apple/scale.hip
    preset: $(gpu)
    grid: 1
    block: $(threads)
    args: {data: {count: $(threads), columns: 16, fill: {random: 10}}, by: 3}
  chip:
    source: 33-amd-apple/scale.hip
    preset: $(gpu)
    grid: 40
    block: 64
    args: {data: {count: 2560, fill: {random: 10}}, by: 3}
  trip:
    source: 33-amd-apple/scale.hip
    preset: $(gpu)
    buffers: {data: {count: 4096, fill: 1}}
    steps:
      - copy_in: data
      - {launch: scale, grid: 16, block: 256, args: [data, 3]}
      - copy_out: data
  task:
    source: 33-amd-apple/task.hip
    preset: $(gpu)
    grid: $(blocks)
    block: $(threads)
    args: {total: {count: 1, fill: 0}, in: {count: $(blocks * threads), columns: 16, fill: {random: 100}}}
steps:
  - title: 32 lanes, or 64
    scene: scale
    text: |
      The colours on the right show which [[warp]] writes each number. On the $(gpu.name), a warp has $(gpu.warp_width) lanes, so this block
      is $(count(launch.warps_per_block, 'warp')).

      Try the other settings. AMD's chips for data centres run 64 lanes together. Its Radeons can run 32, as Apple's GPUs do.
    knobs: [gpu]
    at: end
    view: data
    data: {show: owners, colour_by: warp}

  - title: A habit from NVIDIA
    set: {threads: 32}
    text: A kernel was tuned for blocks of 32 threads. We run it unchanged on the $(gpu.name).
    knobs: [threads]
    at: {line: "*= by", event: global store}
    view: warp
    instructions: true
    ask:
      question: What share of the lanes is at work, in per cent?
      answer: round(100 * lane_use)
      choices:
        - {value: 100, why: "A warp never takes threads from two blocks, so the other 32 lanes stay empty."}
        - {value: 0, why: The launch is legal. It is only wasteful.}
      then: Blocks of $(threads) use $(percent(lane_use)) of the lanes. A multiple of 64 suits every maker.

  - title: The same in every lane
    scene: chip
    text: |
      Every lane gets the same `first`, since it depends only on the block. Such a value is [[uniform_value|uniform]].

      AMD's compiler gives uniform work to a [[scalar_unit|scalar unit]], which does it once for the warp, in one register
      instead of 64. Only the rest is **vector** code, for the lanes. To see which is which in a kernel of yours:

      ```
      warpwalk listing mine.hip \
          --preset mi300x
      ```
    at: {line: int first, opcode: mul.lo, block: 3}
    view: warp
    instructions: false
    claims: [gpu.multiprocessor.scalar_units > 0]

  - title: Eight chips in one
    text: |
      The $(gpu.name) computes on $(gpu.dies) [[die|dies]], which AMD calls XCDs. Each die has
      $(gpu.multiprocessors / gpu.dies) SMs and an [[l2_cache|L2 cache]] of its own, and block 0 goes to the first die.
    at: {event: global load, block: 1, wait: 60}
    view: chip
    ask:
      question: Where does block 1 go?
      choices:
        - label: Beside it, on the same die
          right_if: not gpu.dispatch.deals_to_dies
          why: That would leave seven dies idle in a small launch.
        - label: To the next die
          right_if: gpu.dispatch.deals_to_dies
      then: It is ringed, in XCD 1. Blocks are dealt out like cards. So neighbouring blocks do not share an L2, and data that both need is fetched twice.

  - title: Apple's GPU
    set: {gpu: m4max}
    text: |
      The $(gpu.name) has the same plan under other names. Its $(gpu.multiprocessors) *GPU cores* are its *multiprocessors*, with
      $(gpu.multiprocessor.fp32_lanes) lanes each. The picture's clusters are just groups of them, unlike Hopper's.

      It has no `double`, and it shares a chip with the CPU.
    at: {event: global load, block: 39, wait: 4}
    view: chip
    claims: ["not has('doubles')"]

  - title: One memory for both
    scene: trip
    set: {gpu: m4max}
    text: |
      Apple's GPU shares the CPU's memory too, so a buffer need not be copied. Here the copies take $(percent(host.copy_seconds / host.seconds))
      of the time. Try the other GPUs, which are separate cards.
    knobs: [gpu]
    at: 50%
    view: host
    claims: [host.copy_seconds == 0]

  - title: What to remember
    scene: scale
    text: |
      - The plan is the same everywhere: lanes, warps, SMs and shared memory.
      - The sizes are not. Ask for `warpSize`, and use blocks that are multiples of 64.
      - What a copy costs depends on where the memory is.

      On the RX 7900 XTX, two *compute units* work as one *multiprocessor*, so AMD counts $(with(gpu = 'rx7900xtx', 2 * gpu.multiprocessors)) *compute units*.
    runs: gpu
    table:
      Lanes in a warp: $(gpu.warp_width)
      "*Multiprocessors*": $(gpu.multiprocessors)
      Shared memory for a block: $(spec('limits.shared_bytes_per_block'))
      Memory speed: $(gpu.dram.gigabytes_per_second) GB/s
      Shares the CPU's memory: $(if(gpu.host.unified_memory, 'yes', 'no'))
task:
  title: A vote of 64
  scene: task
  text: |
    A [[ballot]] gives every lane a number with one bit for each lane's vote, and `__popc` counts the ones in a 32-bit number.

    This kernel is right on the RX 7900 XTX, and wrong on the MI300X. Make it right on both.
  knobs: [gpu]
  results: [total]
  at_most: {figure: global_atomic_passes, limit: 8, label: Turns at the atomic}
  hints:
    - 64 votes do not fit in an `unsigned`. Use `unsigned long long`, and `__popcll`.
    - One lane in every `warpSize` should add to the total.
  solution:
    source: 33-amd-apple/solution.hip
    text: A mask of 64 bits serves both widths, since the missing lanes vote 0.
  cases: [{gpu: mi300x, blocks: 1, threads: 64}, {gpu: rx7900xtx, blocks: 1, threads: 64}]
  example: {blocks: 1, threads: 64}
  inputs: [equal]
  wrong:
    - {change: {warpSize: "64"}, fails: wrong_value}
    - {change: {unsigned long long: unsigned}, fails: wrong_value}
