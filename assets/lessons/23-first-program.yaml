format: 2
title: A first whole program
summary: Allocate, copy, launch, check and copy back, then build it for a real card.
cover: 4
knobs:
  threads: {label: Threads in a block, values: [8, 4, 16, 2048]}
  n: [20]
scenes:
  whole:
    source: 23-first-program/program.cu
    preset: toy
    buffers: {x: {count: 20, fill: iota}}
    steps:
      - allocate: x
      - copy_in: x
      - &launch {launch: twice, grid: 3, block: 8, args: [x, 20]}
      - copy_out: x
      - read: x
  no_copy_in:
    source: 23-first-program/no_copy_in.cu
    preset: toy
    buffers: {x: {count: 20, fill: iota}}
    steps: [allocate: x, *launch, copy_out: x, read: x]
  no_copy_out:
    source: 23-first-program/no_copy_out.cu
    preset: toy
    buffers: {x: {count: 20, fill: iota}}
    steps: [allocate: x, copy_in: x, *launch, wait: all, read: x]
  launch:
    source: 23-first-program/twice.cu
    grid: $(ceil(20 / threads))
    block: $(threads)
    args: {x: {count: 20, fill: iota}, n: 20}
  task:
    source: 23-first-program/task.cu
    buffers:
      x: {count: $(n), fill: {random: 10}}
      y: {count: $(n), fill: {random: 10, seed: 2}}
    steps:
      - copy_in: [x, y]
      - {launch: saxpy, grid: $(ceil(n / 8)), block: 8, args: [$(n), $(n % 7 + 2), x, y]}
      - copy_out: y
steps:
  - title: The other half of the program
    scene: whole
    text: |
      A [[kernel]] needs a `main` to start it. That runs on the CPU, which is called the [[host]]. One file holds both.

      Nearly every `main` does the same five things: allocate, copy in, launch, check, and copy back. We take them in turn.
    view: code
    lines: [cudaMalloc, cudaMemcpy, "<<<", cudaGetLastError]

  - title: Two copies of the array
    text: |
      The GPU has its own memory. `cudaMalloc` [[allocate|reserves]] room there, and gives a pointer that only kernels may
      follow. We call it `d_x`, with *d* for *device*. The picture labels both arrays `x`.

      `cudaMemcpy` then copies the host's `x` into it. Both calls count in **bytes**, not in elements.
    at: end
    host_at: 20%
    view: host
    lines: [HostToDevice]

  - title: Forget the copy
    scene: no_copy_in
    text: This program allocates `d_x` and launches the kernel, but never copies `x` in.
    at: start
    view: host
    ask:
      question: What does the kernel double?
      choices:
        - label: The numbers of `x`
          right_if: findings == 0
          why: Nothing ties `d_x` to `x`. They are two arrays, in two memories.
        - label: Whatever was lying in the GPU's memory
          right_if: findings > 0
      then: A real card gives no error, and the results are often zeros. Warpwalk marks the mistake with a red triangle.

  - title: The launch
    scene: launch
    text: |
      The launch gives the size of the [[grid]] and of each [[block]] between `<<<` and `>>>`. Each is a `dim3`, which holds
      up to three numbers:

      ```
      dim3 block($(threads));
      dim3 grid((n + $(threads - 1)) / $(threads));
      twice<<<grid, block>>>(d_x, n);
      ```

      One number is enough for an array. The next lesson uses two, for a picture.
    at: end
    view: data
    data: {show: owners}

  - title: A launch that never happens
    set: {threads: 2048}
    text: |
      A block may have at most $(with(threads = 8, gpu.limits.threads_per_block)) threads on this GPU. We ask for $(threads).
    may_be_refused: true
    knobs: [threads]
    at: end
    view: data
    data: {show: owners}
    ask:
      question: What does the program do, if it checks nothing?
      choices:
        - label: It runs with smaller blocks
          right_if: not launch.refused
          why: The GPU never changes your launch. It either runs it or refuses it.
        - label: It goes on, but the kernel never runs
          right_if: launch.refused
      then: |
        On a real card, a refused launch prints nothing, and the old numbers come back as if all were well. So
        [[check_errors|ask]] `cudaGetLastError()` after every launch. The other calls return their errors.

  - title: Forget the copy back
    scene: no_copy_out
    text: This time the kernel runs, and the host even waits for it. Then it prints `x[3]`, which began as 3.
    at: end
    view: host
    lines: [printf]
    ask:
      question: What is printed?
      choices:
        - label: "6"
          right_if: findings == 0
          why: The 6 is in `d_x`, on the GPU. Nothing has changed the host's `x`.
        - label: "3"
          right_if: finding.kind == 'missing_copy'
      then: Results stay on the GPU until a second `cudaMemcpy` brings them back. That copy also waits for the kernel to end.

  - title: Run it yourself
    scene: whole
    text: |
      Save this as `twice.cu`. With no GPU, Warpwalk runs it whole:

      ```
      warpwalk exec twice.cu
      ```

      With an NVIDIA card and the CUDA Toolkit:

      ```
      nvcc twice.cu -o twice
      ./twice
      ```

      It prints $(element('x', 3)). For an AMD card, it is written in HIP, a near copy of CUDA, and built with `hipcc`.
    view: code
    claims: [findings == 0]
task:
  title: Match the host
  scene: task
  text: |
    The host has copied in `x` and `y`, and will copy back `y`. Its launch is:

    ```
    saxpy<<<(n + 7) / 8, 8>>>(
        n, a, d_x, d_y);
    ```

    Write the kernel, which adds `a * x[i]` to each `y[i]`. In the example, `a` is $(with(n = 10, n % 7 + 2)).
  results: [y]
  hints:
    - Work out `i` from the block and the thread. The grid is rounded up, so guard it.
    - "`y[i]` is both read and written."
  solution:
    source: 23-first-program/solution.cu
    text: The name stands for "single-precision a times x plus y". It is the GPU's "Hello, world".
  cases: [{n: 1}, {n: 8}, {n: 10}]
  example: {n: 10}
  wrong:
    - {change: {"+=": "="}, fails: wrong_value}
    - {change: {"if (i < n) ": ""}, fails: out_of_bounds}
