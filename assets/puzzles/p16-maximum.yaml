format: 2
title: Maximum across blocks
summary: Find the largest number, with a small launch.
knobs: {n: [1000]}
scenes:
  puzzle:
    language: cuda
    code: |
      __global__ void largest(int* best,
                              const int* in, int n) {
        // Your code goes here.
      }
    grid: 3
    block: 64
    args:
      best: {count: 1, fill: -2147483648}
      in: {count: $(n), fill: {random: 1000}}
      n: $(n)
task:
  title: Maximum across blocks
  text: |
    Find the largest of the `n` numbers of `in`, which may all be negative. Put it in `*best`, which starts at `INT_MIN`, the
    lowest `int`.

    The launch is always 3 blocks of 64 threads, whatever `n` is.
  hints:
    - First let each thread find the largest of its own numbers, with a [[grid_stride_loop|grid-stride loop]].
    - Start from `INT_MIN`, not 0.
    - Combine within the warp or the block, then let one thread call `atomicMax`.
  solution:
    text: >-
      There are three levels: a loop in the thread, shuffles in the warp, and an atomic for the grid.
    code: |
      __global__ void largest(int* best,
                              const int* in, int n) {
        int i = blockIdx.x*blockDim.x + threadIdx.x;
        int x = INT_MIN;
        for (; i < n; i += gridDim.x * blockDim.x)
          x = max(x, in[i]);
        for (int d = 16; d > 0; d /= 2)
          x = max(x, __shfl_down_sync(~0u, x, d));
        if (threadIdx.x % 32 == 0) atomicMax(best, x);
      }
  results: [best]
  at_most:
    - {figure: global_atomic_passes, limit: 6, label: Turns at global atomics}
    - {figure: global_load_requests, limit: 70, label: Loads by warps}
  cases: [{n: 1}, {n: 8}, {n: 32}, {n: 193}]
  example: {n: 8}
  wrong:
    - {change: {"x = INT_MIN": "x = 0"}, fails: wrong_value}
    - {change: {"threadIdx.x % 32 == 0": "threadIdx.x == 0"}, fails: wrong_value}
    - {change: {"if (threadIdx.x % 32 == 0) ": ""}, fails: limit}
