format: 2
title: Why a GPU
summary: Many slow workers beat a few fast ones, on the right kind of job. Then write your first kernel.
cover: 2
knobs:
  pixels: {label: Pixels, values: [32, 128, 512, 2048, 8192]}
  n: [8]
scenes:
  four:
    source: 22-why-gpu/four.cu
    grid: 4
    block: 1
    args: &picture
      out: {count: $(pixels), columns: 8}
      in: {count: $(pixels), columns: 8, fill: {random: 80}}
      n: $(pixels)
  many:
    source: 22-why-gpu/many.cu
    grid: $(max(1, pixels / 256))
    block: $(pixels / max(1, pixels / 256))
    args: *picture
  chain:
    source: 22-why-gpu/chain.cu
    grid: 1
    block: 1
    args: {x: [7, 0, 0, 0, 0, 0, 0, 0, 0, 0], n: 10}
  trip:
    source: 22-why-gpu/many.cu
    preset: toy
    buffers: {out: {count: 2048}, in: {count: 2048, fill: {random: 80}}}
    steps:
      - copy_in: in
      - {launch: brighten, grid: 8, block: 256, args: [out, in, 2048]}
      - copy_out: out
  task:
    source: 22-why-gpu/task.cu
    grid: 1
    block: $(n)
    args: {out: {count: $(n)}, in: {count: $(n), fill: {random: 256}}}
steps:
  - title: A job for four workers
    scene: four
    text: |
      To brighten a picture, add 20 to every pixel. `in` is a tiny picture, and `out` is the result.

      A CPU has a few fast workers, called cores. With four of them, each takes a quarter of the picture, and goes through
      it in a loop. Each colour in `out` is one worker's share.

      The picture calls each worker a *block*, and the code finds its number in `blockIdx.x`.
    at: end
    view: data
    data: {show: owners}
    claims: ["element('out', 9) == element('in', 9) + 20", "writing_block('out', 9) == 1"]

  - title: A worker for every pixel
    scene: many
    text: |
      A [[gpu|GPU]] goes further. It starts a worker for **every** pixel, even if there are millions. Each worker is a
      [[thread]], and the function that they all run is a [[kernel]].

      The loop has gone. A thread works out which pixel is its own, `i`, and does only that. A later lesson explains
      the formula. Click a pixel of `out` to see who wrote it.
    at: end
    view: data
    data: {show: owners, colour_by: thread}
    lines: ["out[i] ="]

  - title: Few and fast, or many and slow?
    scene: many
    text: |
      A GPU's threads are slow. Let us suppose that a CPU's core is **ten times** as fast as one of them, and set four such
      cores against our small model GPU.

      Time is counted in [[cycle|cycles]], the ticks of the GPU's clock.
    runs: {32 pixels: {pixels: 32}, 512 pixels: {pixels: 512}, "8,192 pixels": {pixels: 8192}}
    table:
      CPU, with four fast cores: $(round(with(scene = 'four', cycles) / 10)) cycles
      GPU, with a thread for each pixel: $(cycles) cycles
      The winner: $(if(cycles < with(scene = 'four', cycles) / 10, 'the GPU', 'the CPU'))
    ask:
      question: Who brightens a picture sooner?
      choices:
        - label: Always the CPU
          right_if: with(pixels = 8192, cycles >= with(scene = 'four', cycles) / 10)
          why: Each fast worker has thousands of pixels to do in turn. The GPU has thousands under way at once.
        - label: Always the GPU
          right_if: cycles < with(scene = 'four', cycles) / 10
          why: With few pixels, most of the GPU has nothing to do, and the rest is slow.
        - label: The GPU, if the picture is large
          right_if: cycles >= with(scene = 'four', cycles) / 10 and with(pixels = 8192, cycles < with(scene = 'four', cycles) / 10)
      then: A GPU does no single thing quickly. It wins when there are very many things to do at once.

  - title: A job that cannot be shared
    scene: chain
    text: |
      Here each number is made from the one before it: halve it if it is even, or else triple it and add 1.
    from: start
    at: end
    view: data
    data: {show: steps}
    ask:
      question: How many of the nine new numbers could be worked out at the same time?
      choices:
        - label: All nine
          right_if: reads('x', 4) == 0
          why: That needs each to depend only on the input. But `x[5]` cannot begin until `x[4]` is known.
        - label: One
          right_if: reads('x', 4) == 1 and reads('x', 8) == 1
      then: |
        The work is a chain, so more threads cannot help. One slow thread does it all, and a CPU would win easily.

  - title: Getting there and back
    scene: trip
    text: |
      Most GPUs have a memory of their own. The picture must be copied there from the CPU, or [[host]], and the result
      copied back.

      The orange bars are the copies, and the green one is the kernel. The copies take
      $(percent(host.copy_seconds / host.seconds)) of the time. For one small addition, the trip is not worth it.
    at: 50%
    view: host
    claims: [host.copy_seconds > 2 * host.kernel_seconds]

  - title: What to remember
    scene: many
    text: |
      A GPU suits a job that has:

      - very many pieces,
      - which do not wait for each other,
      - and enough work to repay the copies.

      You write what **one** thread does. The language is CUDA, which is C++ with a few more words. One of them,
      `__global__`, marks a kernel. Now write one.
    view: code
    runs: {A loop for each worker: {scene: four}, A thread for each pixel: {scene: many}}
    lines: ["out[i] ="]
task:
  title: Your first kernel
  scene: task
  text: |
    Turn a picture into its negative: a pixel of 0 becomes 255, a pixel of 10 becomes 245, and so on.

    There is one thread for each pixel, and `i` is the thread's own number. Add one line that sets `out[i]`, then press **Check**.
  results: [out]
  hints:
    - The thread's pixel is `in[i]`. Subtract it from 255.
    - "The line has the form `out[i] = ... ;`."
  solution:
    source: 22-why-gpu/solution.cu
    text: That is a whole kernel. It has no loop, since every pixel has a thread of its own.
  cases: [{n: 1}, {n: 40}]
  inputs: [equal, leftovers]
  wrong:
    - {change: {"255 - in[i]": "-in[i]"}, fails: wrong_value}
    - {change: {"out[i]": "out[0]"}, fails: race}
