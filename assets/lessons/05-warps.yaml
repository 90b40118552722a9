format: 2
title: Warps and SIMD
summary: One instruction works on a value in every lane, even inside a function.
cover: 7
knobs:
  threads: {label: Threads, values: [1, 8, 32, 33, 64]}
  points: [128]
scenes:
  convert:
    source: 05-warps/convert.cu
    grid: 1
    block: $(threads)
    args: {degrees: {count: $(threads), fill: {random: 40}}}
  few:
    source: 05-warps/convert.cu
    preset: toy
    grid: 1
    block: $(threads)
    args: {degrees: {count: 64, fill: {random: 40}}}
  inlined:
    source: 05-warps/inlined.cu
    grid: 1
    block: 32
    args: {degrees: {count: 32, fill: {random: 40}}}
  called:
    source: 05-warps/called.cu
    grid: 1
    block: 32
    args: {degrees: {count: 32, fill: {random: 40}}}
  task:
    source: 05-warps/task.cu
    grid: 1
    block: $(points)
    args:
      out: {count: $(points)}
      x: {count: $(points), fill: {random: 20}}
      y: {count: $(points), fill: {random: 20, seed: 2}}
  rows:
    source: 05-warps/convert.cu
    grid: 1
    block: 128
    args: {degrees: {count: 128, columns: 16, fill: {random: 20}}}
steps:
  - title: One block, in stripes
    scene: rows
    text: |
      One block turns $(launch.threads) temperatures from Celsius into Fahrenheit, with a thread for each.

      The results are on the right. Nothing in the code makes their stripes: each is $(gpu.warp_width) results that are
      worked out together.
    at: end
    view: data
    data: {show: owners, colour_by: warp}

  - title: The GPU runs warps
    scene: convert
    set: {threads: 128}
    text: |
      You write code for one thread, but the hardware never runs a thread by itself. It cuts each block into
      [[warp|warps]] of $(gpu.warp_width) threads, in order.

      This block of $(launch.threads_per_block) became $(count(launch.warps_per_block, 'warp')). Each outlined row of marks is one
      of them, with a mark for each [[lane]].
    at: {event: global load}
    view: multiprocessor
    highlight: warp

  - title: One instruction, many values
    set: {threads: 32}
    text: |
      The compiler turns your code into [[instruction|instructions]]. The one at the top, `mul`, multiplies by 9.

      Read down any column: that lane's own `c` goes in at the top, and its own result comes out. One instruction did all
      $(now.active_lanes). This is SIMD, which NVIDIA calls [[simt|*SIMT*]] when each lane is a thread.
    at: {line: int f, opcode: mul.lo}
    view: warp

  - title: Every lane has its own variables
    set: {threads: 32}
    text: |
      The names that start with `%r` are [[registers]], the small stores that hold a thread's variables. Each thread has its
      own copy of every register, so this warp holds $(now.active_lanes) copies of `f`. The last instruction here stores them all.

      One line of C takes several instructions. Watch the warp step through them, all lanes together.
    from: {line: int f, opcode: mul.lo}
    at: global store
    view: warp
    instructions: true

  - title: What do more threads cost?
    scene: few
    text: With a single thread, this kernel takes $(warp_instructions) instructions from start to end.
    runs:
      1 thread: {threads: 1}
      8 threads: {threads: 8}
      32 threads: {threads: 32}
    charts:
      - {title: Temperatures converted, figure: launch.threads}
      - {title: Instructions, figure: warp_instructions}
    ask:
      question: How many instructions does the GPU need for $(with(threads = 32, launch.threads)) threads?
      answer: with(threads = 32, warp_instructions)
      choices:
        - {value: 32 * warp_instructions, why: "That gives each thread its own instructions. These threads are one warp, and share every instruction."}
        - {value: warp_instructions + 31, why: "Extra lanes add nothing at all. They obey the instructions that the first lane was getting anyway."}
      then: A full warp needs no more instructions than a lone thread. That is where a GPU's speed comes from.
    claims: ["with(threads = 32, warp_instructions) == warp_instructions"]

  - title: One thread more
    set: {threads: 33}
    text: |
      So $(with(threads = 32, launch.threads)) threads take $(with(threads = 32, warp_instructions)) instructions. Now
      we launch a block of $(threads).
    knobs: [threads]
    at: {line: int f, opcode: mul.lo, warp: $(launch.warps_per_block - 1)}
    view: warp
    instructions: false
    ask:
      question: How many instructions does it take?
      answer: warp_instructions
      choices:
        - {value: "with(threads = 32, warp_instructions)", why: "The first warp is full, so the extra thread needs a warp of its own."}
        - {value: "with(threads = 32, warp_instructions) + 1", why: "The extra thread must run the whole kernel, not just one instruction of it."}
      then: |
        A block of $(threads) is $(count(launch.warps_per_block, 'warp')), and takes $(warp_instructions) instructions.
        Its last warp, shown here, uses $(count(now.active_lanes, 'lane')). You pay by the warp, not by the thread.

  - title: Do warps keep in step?
    scene: convert
    set: {threads: 256}
    text: This block has $(launch.warps_per_block) warps. We stop the clock just as the first result is stored.
    from: {event: global load, warp: any}
    at: {event: global store, warp: any}
    view: warp
    instructions: true
    highlight: runner
    ask:
      question: Where are the block's other warps?
      choices:
        - label: All storing their results too
          right_if: so_far('global_store_requests') == launch.warps_per_block
          why: Only the lanes of one warp share an instruction. Each warp has its own place in the code.
        - label: Not started, as warps run one after another
          right_if: so_far('global_load_requests') == 1
          why: The SM does not wait for one warp to finish. It keeps switching between them.
        - label: Part of the way through
          right_if: so_far('global_load_requests') > 1 and so_far('global_store_requests') < launch.warps_per_block
      then: |
        Each dot is a warp on its way through the kernel. Warps move separately, so never count on one being ahead of
        another.

  - title: Calling a function
    scene: inlined
    text: |
      A kernel can call a [[device_function|function]] that is marked `__device__`.

      Look at the instructions on the right: there is no `call`. The compiler pasted the function's body into the
      kernel. This is **inlining**, and it is what usually happens. The kernel takes $(warp_instructions) instructions,
      just as it did without the function.
    at: {opcode: mul.lo}
    view: warp
    beside: instructions
    claims: ["warp_instructions == with(scene = 'few', threads = 1, warp_instructions)"]

  - title: A real call
    scene: called
    text: |
      The word `__noinline__` forbids the pasting. Now there is a real `call` instruction, which jumps to the function.
      All $(launch.threads) threads need it, each with its own `c`.
    at: {opcode: mul.lo}
    from: call
    view: warp
    beside: instructions
    ask:
      question: How many times does the warp go through the function?
      answer: launch.threads / now.active_lanes
      choices:
        - {value: launch.threads, why: "Different arguments need no separate calls. They are just different values in the lanes' registers."}
        - {value: 0, why: "The body must still run. It now lies outside the kernel, and the warp jumps there and back."}
      then: |
        The whole warp goes in together: here it is inside, with $(now.active_lanes) lanes at work. Passing values,
        jumping and returning raise the count from $(with(scene = 'inlined', warp_instructions)) instructions to
        $(warp_instructions).
    claims: ["warp_instructions > with(scene = 'inlined', warp_instructions)"]

  - title: What to remember
    text: |
      - One instruction serves a whole warp, with a value for each lane.
      - A warp needs the same instructions whether it is full or nearly empty.
      - Warps do not keep in step with each other.
      - Small functions are usually inlined, so use them freely.

      Next: what if the lanes of a warp disagree at an `if`?
    runs: {No function: {scene: few, threads: 32}, Inlined: {scene: inlined}, Called: {scene: called}}
    charts:
      - {title: Instructions for one warp, figure: warp_instructions}
task:
  title: "Your turn: finish the function"
  scene: task
  text: |
    The function `square` is unfinished: it should return `x` times itself. Finish it.

    Then make its two calls cost nothing, so that the launch takes at most 90 instructions.
  results: [out]
  at_most: {figure: warp_instructions, limit: 90, label: Instructions given to warps}
  hints:
    - Write the function for one thread's `x`. Every lane will run it on its own value.
    - One word stops the compiler from pasting the function into the kernel. Remove it.
  solution:
    source: 05-warps/solution.cu
    text: |
      Without `__noinline__`, both calls become plain arithmetic. The $(launch.warps_per_block) warps take
      $(warp_instructions) instructions in all.
  cases: [{points: 1}, {points: 33}]
  example: {points: 10}
  wrong:
    - {change: {__device__: __device__ __noinline__}, fails: limit}
    - {change: {x * x: x + x}, fails: wrong_value}
