format: 2
title: A tour of the chip
summary: From one lane to a whole card, and why "core" means three things.
cover: 10
knobs:
  card:
    label: GPU
    values: {h100: H100, mi300x: MI300X, m4max: M4 Max, g80: 8800 GTX}
  blocks: [4]
  threads: [64]
scenes:
  triple:
    source: 01-chip/triple.cu
    grid: 12
    block: 128
    args: {data: {count: 1536, fill: iota}}
  toy:
    source: 01-chip/triple.cu
    preset: toy
    grid: 12
    block: 128
    args: {data: {count: 1536, fill: iota}}
  real:
    source: 01-chip/triple.cu
    preset: $(card)
    grid: 304
    block: 64
    args: {data: {count: 19456, fill: iota}}
  task:
    source: 01-chip/task.cu
    grid: $(blocks)
    block: $(threads)
    args: {data: {count: $(blocks * threads), fill: {random: 10}}}
  small:
    source: 01-chip/triple.cu
    grid: 1
    block: 12
    args: {data: {count: 12, fill: iota}}
steps:
  - title: The job
    scene: small
    text: |
      This [[kernel]] triples numbers, with a [[thread]] for each. The thread loads its number from the GPU's memory into
      `x`, multiplies, and stores the result in the same place. Variables such as `x` are kept in [[registers]].

      That is all that the programmer sees. Now let us see what does the work.
    from: start
    at: end
    lane: 7
    view: data
    data: {show: flow}

  - title: Many small jobs at once
    scene: triple
    text: |
      Here is a whole [[gpu|GPU]], tripling $(launch.threads) numbers. Each small bar, orange or grey, is a bundle of threads.

      It is built from copies of a few parts. Let us look inside, smallest part first.
    from: start
    at: {event: global load, block: 11, wait: 4}
    claims: ["element('data', 7) == 21"]

  - title: A lane does the arithmetic
    text: |
      The smallest worker is an [[alu|arithmetic lane]], or lane for short. It is a circuit that adds and multiplies,
      like a tiny calculator.

      Read the picture downwards. The thread's `x` goes in and is tripled, and $(element('data', 7)) comes out. Click
      a numbered box at the top to see another thread's numbers.
    at: {line: x * 3, opcode: mul}
    view: lane
    instructions: false
    lane: 7

  - title: Lanes work in rows
    text: |
      A lane cannot read a program. Lanes are built in a row, called a [[simd_unit|SIMD unit]], and the row is given
      one [[instruction]] at a time: one small order, such as "multiply".

      Threads come to the row in groups of $(gpu.warp_width). Such a group is a [[warp]]. A thread's place in its
      warp is called its [[lane]] too, after the circuit that it passes through.
    at: {line: x * 3, opcode: mul}
    view: warp
    instructions: false
    lane: 7
    ask:
      question: One warp is given one multiply instruction. How many numbers get tripled?
      answer: now.active_lanes
      choices:
        - {value: 1, why: "That is so in ordinary CPU code. Here every thread of the warp obeys the same instruction, each with its own number."}
        - {value: launch.threads, why: "The instruction reaches one warp only. Every other warp needs an instruction of its own."}
      then: |
        Each column is one lane, with its own result at the bottom. SIMD means "single instruction, multiple data". A
        CPU's vector unit works in the same way.

  - title: Rows make an SM
    text: |
      A [[multiprocessor|*multiprocessor*]], or SM, holds SIMD units and some small, fast memory. This one has
      $(count(gpu.multiprocessor.schedulers, 'unit')), outlined in white, with instructions flowing down the lanes.

      Above each unit, its warps wait their turn. A [[warp_scheduler|scheduler]] picks which goes next. An SM follows
      a program by itself, so it is the part that is most like a CPU core.

      `mul.lo.s32` is the instruction that multiplies whole numbers. Names that start with `%` are registers.
    from: {block: 0, event: block start}
    at: {line: blockIdx, opcode: mul.lo, wait: 3}
    view: multiprocessor
    highlight: pipeline

  - title: SMs make a GPU
    text: |
      The chip repeats that SM $(gpu.multiprocessors) times, as a CPU repeats its cores. At the top, threads are
      handed out in teams called [[block|blocks]].

      At the bottom is [[device_memory|device memory]], where the numbers live. The moving dots are requests and data.
      On the way they pass L1 and L2, the *caches*, which keep copies of recent data. Chip and memory sit together on a card.
    from: {event: global load}
    at: 50%

  - title: Lanes and threads
    scene: toy
    text: |
      Our made-up Toy GPU has $(gpu.multiprocessors) SMs, with $(gpu.cores) lanes in all. We ask it to run
      $(launch.threads) threads.
    at: {line: blockIdx, opcode: mul.lo, block: 8, wait: 3}
    view: multiprocessor
    ask:
      question: How many threads can be under way at once, started but not yet finished?
      choices:
        - label: One for each SM
          right_if: now.running_blocks * launch.threads_per_block == gpu.multiprocessors
          why: An SM is like a CPU core, but even one of its instructions serves a whole warp of threads.
        - label: One for each lane
          right_if: now.running_blocks * launch.threads_per_block == gpu.cores
          why: That would be so if a thread kept its lane. It only borrows one, for one instruction at a time.
        - label: Several for each lane
          right_if: now.running_blocks * launch.threads_per_block >= 3 * gpu.cores
      then: |
        **A thread does not own a lane.** This SM holds $(launch.warps_per_sm * gpu.warp_width) threads, but has only
        $(gpu.multiprocessor.fp32_lanes) lanes. The warps at the top take turns on the lanes below.

  - title: What is a "core"?
    scene: real
    text: |
      NVIDIA says that its H100 has $(gpu.cores) *cores*, and it is counting lanes. Apple says that its M4 Max has
      $(with(card = 'm4max', gpu.multiprocessors)). Apple uses the word much as CPU makers do.
    runs: {NVIDIA H100: {card: h100}, AMD MI300X: {card: mi300x}, Apple M4 Max: {card: m4max}}
    table:
      "*Multiprocessors*": $(gpu.multiprocessors)
      Each is called: ["*SM*", "*compute unit*", "*$(term('multiprocessor', 'apple'))*"]
      Lanes in each: $(gpu.multiprocessor.fp32_lanes)
      Lanes in all: $(gpu.cores)
      A lane is called: ["*$(term('alu', 'nvidia'))*", "*$(term('alu', 'amd'))*", "*$(term('alu', 'apple'))*"]
    ask:
      question: What is Apple counting?
      choices:
        # 40 is the number that Apple advertises.
        - label: Single *lanes*
          right_if: with(card = 'm4max', gpu.cores) == 40
          why: Then the M4 Max would be smaller than our Toy GPU. A lane cannot follow a program, as a CPU core does.
        - label: Rows of lanes, the *SIMD units*
          right_if: with(card = 'm4max', gpu.multiprocessors * gpu.multiprocessor.schedulers) == 40
          why: A SIMD unit is like the vector unit inside a CPU core. Go one size up.
        - label: Whole *multiprocessors*
          right_if: with(card = 'm4max', gpu.multiprocessors) == 40
      then: |
        So compare lanes with lanes. A GPU's *core* can be three things:

        - NVIDIA's *CUDA core* is one lane, which many threads share.
        - Apple's *GPU core* is a whole *multiprocessor*.
        - A [[matrix_unit|*tensor core*]] is an extra unit that multiplies matrices.

  - title: Four sizes, many names
    scene: triple
    text: |
      Here is the whole tour, from left to right: lane, SIMD unit, multiprocessor and GPU. Each is built from copies of
      the one before.

      Read down a column for each maker's name for that part, and its likeness in a CPU. **Terms**, in the top bar,
      chooses whose words this course uses.
    view: ladder

  - title: Real chips, same plan
    scene: real
    text: |
      This is the $(gpu.name), with $(gpu.multiprocessors) SMs and $(gpu.cores) lanes. A large chip builds its SMs in
      [[cluster|groups]], which NVIDIA calls GPCs. Any striped parts are switched off. Choose another GPU below: the plan stays the same.

      **Remember:** lanes make a SIMD unit, units make an SM, and SMs make a GPU. Those are hardware. Threads are the
      work, and they take turns on it.
    knobs: [card]
    at: 60%
task:
  title: "Your turn: change a kernel"
  scene: task
  text: |
    This kernel triples each number. Change line 4 so that it **squares** each number instead: 5 should
    become 25. Then press **Check**.

    You write the code for one thread, and every thread runs it, so no loop is needed. The check allows 150 instructions
    for all the warps together, which is plenty.
  results: [data]
  tolerance: 1e-5
  at_most: {figure: warp_instructions, limit: 150, label: Instructions given to warps}
  hints:
    - The number to square is already in `x`. The lines above can stay as they are.
    - To square a number, multiply it by itself.
  solution:
    source: 01-chip/solution.cu
    text: One small change, and every thread squares its own number. The next lesson explains how `i` picks that number.
  cases: [{blocks: 1, threads: 1}, {blocks: 2, threads: 5}]
  example: {blocks: 2, threads: 5}
  wrong:
    - {change: {x * x: x * 2}, fails: wrong_value}
    - {change: {x * x: x * fabsf(x)}, fails: wrong_value}
