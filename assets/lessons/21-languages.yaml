format: 2
title: One kernel, four languages
summary: CUDA, HIP, OpenCL and Metal say the same things in different words, and one habit does not travel.
cover: 9
knobs:
  language: {label: Language, values: {cu: CUDA, hip: HIP, cl: OpenCL, metal: Metal}}
  gpu: {label: GPU, values: {mi300x: MI300X, h100: H100}}
  level: {label: Shuffle, values: [1, 2, 3, 4, 5]}
  n: [512]
scenes:
  flip:
    source: 21-languages/flip.$(language)
    grid: 4
    block: 64
    args: {out: {count: 256}, in: {count: 256, fill: iota}}
  sum:
    source: 21-languages/sum.hip
    preset: $(gpu)
    grid: 2
    block: 128
    args: {total: {count: 1}, in: {count: 256, fill: 1}}
  count:
    source: 21-languages/task.hip
    preset: $(gpu)
    grid: $(ceil(n / 128))
    block: $(min(n, 128))
    args: {total: {count: 1}, in: {count: $(n), columns: 16, fill: {random: 100}}}
  shown:
    source: 21-languages/flip.$(language)
    grid: 1
    block: 64
    args: {out: {count: 64, columns: 8}, in: {count: 64, columns: 8, fill: iota}}
steps:
  - title: One picture, four languages
    scene: shown
    text: |
      This course has used NVIDIA's language, CUDA. AMD has HIP, Apple has Metal, and OpenCL is an open standard for many makers' chips.

      This [[kernel]] reverses 64 floats through a [[tile]]. Try the other settings: the code changes, and the data does just the same.
    knobs: [language]
    at: end
    lane: 2
    view: data
    data: {show: flow}
  - title: Four ways to say it
    scene: flip
    text: |
      Here are all four side by side. The marked lines do the work, and they are the same in each. HIP differs from CUDA only
      in its first line.
    view: code
    runs: language
    lines: ["tile[t] =", "out[g"]
  - title: Who am I?
    text: |
      Each [[thread]] needs its place in its [[block]], `t`, and its block's place in the [[grid]], `g`.

      CUDA and HIP have built-in variables. OpenCL has functions, where 0 means the x direction. Metal passes them as parameters,
      each with a label in double brackets.
    view: code
    runs: language
    lines: ["int t ", "int g "]
  - title: A false friend
    set: {language: cl}
    text: |
      In CUDA, *local memory* is private to a thread, and can be as slow as global memory. This is the OpenCL kernel, and its tile is
      marked `__local`.
    at: shared store
    view: spaces
    lines: [__local]
    ask:
      question: Where does this tile live?
      choices:
        - label: In DRAM, one for each thread
          right_if: local_store_requests > 0
          why: That is CUDA's meaning. Threads read each other's numbers from this tile, so it cannot be private.
        - label: In the SM, one for each block
          right_if: shared_store_requests > 0
        - label: In DRAM, one for the whole grid
          right_if: shared_store_requests + local_store_requests == 0
          why: Every block writes `tile[0]` to `tile[63]`, so each needs its own. OpenCL marks the grid's memory `__global`.
      then: |
        The lit column shows where the store went. OpenCL's *local memory* is CUDA's *shared memory*, the fast kind. What CUDA calls *local*, OpenCL calls *private*.
  - title: The tile and the barrier
    text: |
      Metal's word for the tile is `threadgroup`. OpenCL and Metal also make each pointer say which memory it leads to:
      `__global` or `device`.

      All four have the same [[barrier]]. In OpenCL and Metal, its argument names the memory whose writes must be seen afterwards.
    view: code
    runs: language
    lines: ["tile[64]", __syncthreads, "barrier("]
  - title: A phrase book
    text: |
      Keep this table beside you when you read another maker's manual. The **Terms** menu rewrites all of Warpwalk in any of these sets of words.

      Take care with launches too. CUDA counts a grid in blocks, but OpenCL counts it in threads: you would launch
      this kernel with a size of $(launch.blocks) in CUDA, and $(launch.threads) in OpenCL.
    runs: [NVIDIA, AMD, OpenCL, Apple]
    table:
      Runs the kernel once: ["*thread*", "*work-item*", "*work-item*", "*thread*"]
      Issue together: ["*warp*", "*wavefront*", "*sub-group*", "*SIMD-group*"]
      Share a barrier: ["*block*", "*workgroup*", "*work-group*", "*threadgroup*"]
      A whole launch: ["*grid*", "*grid*", "*NDRange*", "*grid*"]
      Holds the tile: ["*shared memory*", "*LDS*", "*local memory*", "*threadgroup memory*"]
      Runs the groups: ["*SM*", "*compute unit*", "*compute unit*", "*GPU core*"]
  - title: The same machine underneath
    text: |
      Warpwalk can run all four on one GPU. In CUDA, one warp's load from global memory takes
      $(count(access.count, 'sector')).
    at: global load
    view: memory
    knobs: [language]
    ask:
      question: How many does it take in Metal, on the same GPU?
      choices:
        - label: Fewer
          right_if: with(language = 'metal', global_load_transactions) < global_load_transactions
          why: The same lanes read the same addresses. No language can make those bytes any fewer.
        - label: More
          right_if: with(language = 'metal', global_load_transactions) > global_load_transactions
          why: The longer words cost nothing. The same lanes read the same addresses.
        - label: The same
          right_if: with(language = 'metal', global_load_transactions) == global_load_transactions
      then: |
        Try the other settings: the code changes, but the picture does not. [[coalescing|Coalescing]], banks and divergence belong to the
        hardware, so what you have learnt goes with you.
  - title: Moving to another GPU
    scene: sum
    text: |
      This HIP kernel adds up $(launch.threads) ones with [[shuffle|shuffles]], and gets $(with(gpu = 'h100', element('total', 0))) on an H100.
      Lane 0 of each [[warp]] adds its sum to the total.

      We move it to AMD's $(gpu.name), where `warpSize` is $(gpu.warp_width). A *wavefront* is AMD's word for a *warp*.
    at: atomic
    view: warp
    ask:
      question: What is the total there?
      answer: element('total', 0)
      choices:
        - {value: launch.threads / gpu.warp_width, why: "That many lanes add to the total, but each brings the sum that it has gathered."}
        - {value: launch.threads, why: "That needs lane 0 to hear from all 64 lanes. Distances of 16, 8, 4, 2 and 1 reach only as far as lane 31."}
        - {value: 2 * launch.threads, why: "The warps are twice as wide, but there are half as many. No number is counted twice."}
      then: |
        Lane 0 brings only $(variable('x')), the sum of the first half of the lanes. The kernel loses
        $(percent(1 - element('total', 0) / sum('in'))) of its numbers, with no error and no finding.
    claims: [findings == 0]
  - title: The half that never arrives
    text: |
      Follow the arrows through the five shuffles. Numbers move 16 lanes, then 8, 4, 2 and 1. That is 31 in all, so nothing
      from lane 32 or above can reach lane 0.

      The `16` was a hidden guess that a warp has 32 lanes. This GPU has $(gpu.warp_width).
    at: {event: shuffle, nth: $(level)}
    view: warp
    lane: 0
    knobs: [level, gpu]
  - title: What to remember
    text: |
      - The four languages share one model: threads, in groups, with a tile and a barrier.
      - *Local* means different things in CUDA and OpenCL.
      - Never assume how many lanes run together. Ask for `warpSize`, and test on more than one GPU.
    runs:
      H100: {gpu: h100}
      MI300X: {gpu: mi300x}
    table:
      "`warpSize`": $(gpu.warp_width)
      Ones to add: $(sum('in'))
      The kernel's total: $(element('total', 0))
task:
  title: Your turn
  scene: count
  text: |
    This kernel makes two guesses about `warpSize`, and is wrong on both GPUs. Make it right on both, with at most 16 turns at the
    atomic.
  knobs: [gpu]
  results: [total]
  at_most:
    - {figure: global_atomic_passes, limit: 16, label: Turns at the atomic}
  hints:
    - The 16 suits 32 lanes, and the 64 suits 64 lanes. Write both in terms of `warpSize`.
    - The first shuffle must reach halfway across the lanes.
  solution:
    source: 21-languages/solution.hip
    text: The shuffles start at `warpSize / 2`, and one lane in every `warpSize` adds to the total. Nothing is left to guess.
  cases: [{gpu: h100}, {gpu: mi300x}]
  example: {n: 64}
  inputs: [negative, equal]
  wrong:
    - {change: {"warpSize / 2": "32", "t % warpSize": "t % 64"}, fails: wrong_value}
    - {change: {"warpSize / 2": "16"}, fails: wrong_value}
