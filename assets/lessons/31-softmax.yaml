format: 2
title: Softmax and fusion
summary: Three passes over memory become one, when the numbers stay in registers.
cover: 4
knobs:
  base: [0]
  rows: [4]
scenes:
  naive:
    source: 31-softmax/naive.cu
    grid: 1
    block: 8
    args: &row
      out: {count: 8}
      in: [$(base + 1), $(base + 3), $(base), $(base + 2), $(base + 4), $(base + 1), $(base + 2), $(base)]
  fused:
    source: 31-softmax/fused.cu
    grid: 1
    block: 8
    args: *row
  three:
    source: 31-softmax/three.cu
    preset: h100
    show_launch: 2
    buffers: &rows
      in: {count: 256, columns: 8, fill: {random: 5}}
      out: {count: 256, columns: 8}
      top: {type: f32, count: 32}
      sum: {type: f32, count: 32}
    steps:
      - {set: in, fill: {random: 5}}
      - {launch: find_top, grid: 32, block: 8, args: [top, in]}
      - {launch: raise, grid: 32, block: 8, args: [out, sum, in, top]}
      - {launch: divide, grid: 32, block: 8, args: [out, sum]}
      - wait: all
  one:
    source: 31-softmax/fused.cu
    preset: h100
    buffers: *rows
    steps:
      - {set: in, fill: {random: 5}}
      - {launch: softmax, grid: 32, block: 8, args: [out, in]}
      - wait: all
  task:
    source: 31-softmax/task.cu
    grid: $(rows)
    block: 32
    args: {out: {count: $(32 * rows), columns: 8}, in: {count: $(32 * rows), columns: 8, fill: {random: 20}}}
steps:
  - title: Scores into shares
    scene: naive
    text: |
      [[softmax|Softmax]] turns a row of scores into shares that add up to 1. It raises *e* to each score, and divides by the sum
      of those. A neural network does this whenever it chooses.

      The highest score, $(element('in', 4)), gets $(percent(element('out', 4))). Every share depends on all
      $(sources('out', 4)) scores, so there is a [[reduction]] inside.
    at: end
    lane: 4
    view: data
    data: {show: owners}
    element: out[4]
    claims: ["abs(sum('out') - 1) < 1e-5"]

  - title: Large scores
    set: {base: 100}
    text: Add 100 to every score. On paper the shares stay the same, since the extra factor cancels.
    at: end
    lane: 4
    view: data
    data: {show: owners}
    ask:
      question: What does the kernel give?
      choices:
        - label: The same shares
          right_if: element('out', 4) > 0.1
          why: A `float` ends near 3e38, and `expf(100)` is far beyond that.
        - label: No numbers at all
          right_if: not (element('out', 4) > 0.1)
      then: |
        Each power is too large for a `float`, and becomes infinity. Infinity divided by infinity is `nan`, "not a number".

        The cure is to subtract the row's **largest** score first, so that no power is above 1.
    claims: ["with(scene = 'fused', abs(sum('out') - 1)) < 1e-5"]

  - title: Three kernels
    scene: three
    text: |
      So there are three passes: find the largest, raise and add up, then divide. Written with a library of simple operations,
      each is a launch: one green box in the Kernels row.

      A kernel's [[registers]] end with it. Whatever the next one needs must go out to global memory, and be loaded again. Here
      that is `top`, `out` and `sum`.
    at: end
    view: host
    claims: [findings == 0]

  - title: One kernel
    scene: fused
    text: |
      [[fusion|Fusion]] joins the passes into one kernel. Each lane loads its score once, and keeps it in a register.

      Read the picture downwards. Three rounds of [[shuffle|shuffles]] give every lane the largest score. The row marked `e`
      has already subtracted it and raised the power. Three more rounds give every lane the sum.
    at: end
    view: data
    data: {show: steps}
    claims: ["abs(element('out', 4) - with(scene = 'naive', element('out', 4))) < 1e-5"]

  - title: The bytes that are saved
    scene: one
    text: Both ways do the same arithmetic on 32 rows. The fused kernel loads each score once, and stores each share once.
    runs: {Three kernels: {scene: three}, Fused: {scene: one}}
    charts:
      - {title: Bytes loaded and stored, figure: global_load_bytes_used + global_store_bytes_used, unit: bytes}
      - {title: Time on an H100, figure: host.seconds, unit: seconds}
    ask:
      question: About how many times as many bytes do the three kernels move?
      answer: round(with(scene = 'three', global_load_bytes_used + global_store_bytes_used) / (global_load_bytes_used + global_store_bytes_used))
      choices:
        - {value: 1, why: "The arithmetic is the same, but the second and third kernels must load the row again."}
        - {value: 8, why: "Count the trips for one element: three loads and two stores, against one of each."}
      then: |
        Fusion saves launches too, which is what counts in so small a job. In a large one, bytes set the speed.

        **Remember:** where one kernel only feeds the next, fuse them.
task:
  title: Keep it in a register
  scene: task
  text: |
    This kernel was made by pasting three together. It subtracts a row's mean from the row's 32 numbers, and halves them. It still
    passes them through `out`, and makes
    $(global_load_requests + global_store_requests) loads and stores.

    Let each thread load once and store once. The example is a single row, folded to fit.
  results: [out]
  tolerance: 1e-5
  at_most: {figure: global_load_requests + global_store_requests, limit: 8, label: Loads and stores by warps}
  hints:
    - Load `in[i]` into a variable at the start.
    - Only the last value of `out[i]` is ever wanted.
  solution:
    source: 31-softmax/solution.cu
    text: The thread's number stays in `x` throughout, so each warp loads once and stores once.
  cases: [{rows: 1}]
  example: {rows: 1}
  wrong:
    - {change: {xor: down}, fails: wrong_value}
    - {change: {"(x - sum / 32)": "(sum - sum / 32)"}, fails: wrong_value}
