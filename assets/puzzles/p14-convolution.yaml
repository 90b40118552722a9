format: 2
title: Convolution in one dimension
summary: Slide five weights along a signal.
knobs: {n: [128]}
scenes:
  puzzle:
    language: cuda
    code: |
      __constant__ int weight[5];
      __global__ void filter(int* out, const int* in,
                             int n) {
        // Your code goes here.
      }
    grid: $(ceil(n / 32))
    block: 32
    args:
      out: {count: $(n)}
      in: {count: $(n), fill: {random: 10}}
      n: $(n)
    variables:
      weight: {fill: {random: 5, seed: 3}}
task:
  title: Convolution in one dimension
  text: |
    `out[i]` is `weight[0] * in[i - 2]`, plus `weight[1] * in[i - 1]`, and so on up to `weight[4] * in[i + 2]`. Places
    outside the array count as 0.

    Blocks of 32 threads cover the `n` numbers. Load each number about once.
  hints:
    - "A block needs 36 numbers: its own 32, and a [[halo]] of two on each side."
    - Fill the tile with a loop that goes up by 32. Store 0 for a place outside the array.
    - After the barrier, thread `t` uses `s[t]` to `s[t + 4]`.
  solution:
    text: >-
      The edges are dealt with once, as the tile is filled. The sum itself then needs no test.
    code: |
      __constant__ int weight[5];
      __global__ void filter(int* out, const int* in,
                             int n) {
        __shared__ int s[2 + 32 + 2];
        int t = threadIdx.x, first = blockIdx.x * 32;
        for (int k = t; k < 36; k += 32) {
          int i = first + k - 2;
          s[k] = i >= 0 && i < n ? in[i] : 0;
        }
        __syncthreads();
        int sum = 0;
        for (int k = 0; k < 5; k++)
          sum += weight[k] * s[t + k];
        if (first + t < n) out[first + t] = sum;
      }
  results: [out]
  at_most: {figure: global_load_bytes_used / 4 / n, limit: 1.25, label: Numbers loaded for each result}
  cases: [{n: 1}, {n: 10}, {n: 33}]
  example: {n: 10}
  wrong:
    - {change: {"weight[k]": "weight[4 - k]"}, fails: wrong_value}
    - {change: {"i >= 0 && i < n ? in[i] : 0": "in[min(max(i, 0), n - 1)]"}, fails: wrong_value}
