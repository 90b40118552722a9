format: 2
title: Several blocks
summary: One block is not enough.
knobs: {n: [20]}
scenes:
  puzzle:
    language: cuda
    code: |
      __global__ void steps(int* out, const int* in,
                            int n) {
        // Your code goes here.
      }
    grid: $(ceil(n / 8))
    block: 8
    args:
      out: {count: $(n)}
      in: {count: $(n), fill: {random: 10, seed: 1}}
      n: $(n)
task:
  title: Several blocks
  text: |
    Each place of `out` should say how far `in` has risen since the place before. The first has nothing before it, so it is
    just copied.

    The launch has [[block|blocks]] of 8 threads, as many as it takes to cover all `n` numbers.
  hints:
    - "`threadIdx.x` starts again in each block. Skip the earlier blocks with `blockIdx.x * blockDim.x`."
    - "Two kinds of thread need care: the very first, and those past the end."
  solution:
    text: >-
      The index runs on from block to block, so a thread may read an input that lies in another block's
      stretch.
    code: |
      __global__ void steps(int* out, const int* in,
                            int n) {
        int i = blockIdx.x*blockDim.x + threadIdx.x;
        if (i < n)
          out[i] = i > 0 ? in[i] - in[i - 1] : in[i];
      }
  results: [out]
  at_most: {figure: warp_instructions, limit: 130, label: Instructions given to warps}
  cases: [{n: 1}, {n: 8}, {n: 9}, {n: 67}]
  wrong:
    - {change: {"i > 0": "threadIdx.x > 0"}, fails: wrong_value}
    - {change: {": in[i]": ": 0"}, fails: wrong_value}
    - {change: {"blockIdx.x*blockDim.x + ": ""}, fails: unwritten}
