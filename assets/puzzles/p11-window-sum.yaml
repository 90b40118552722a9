format: 2
title: Window sum
summary: Add up neighbours, loading each number about once.
knobs: {n: [128]}
scenes:
  puzzle:
    language: cuda
    code: |
      __global__ void window(int* out, const int* in,
                             int n) {
        // Your code goes here.
      }
    grid: $(ceil(n / 32))
    block: 32
    args:
      out: {count: $(n)}
      in: {count: $(n), fill: {random: 10}}
      n: $(n)
task:
  title: Window sum
  text: |
    `out[i]` is the sum of `in[i]` and the two numbers before it. Places before the start count as 0.

    Blocks of 32 threads cover the `n` numbers. Reading three numbers in each thread is right, but over the budget.
  hints:
    - Copy the block's 32 numbers into shared memory, and add them up from there.
    - "The block also needs the two numbers before its own: its [[halo]]. Let two threads load one more each."
    - Every thread must reach the barrier, even those past the end.
  solution:
    text: >-
      A block loads 34 numbers for 32 results. Its first two threads bring the halo, or zeros at the very
      start.
    code: |
      __global__ void window(int* out, const int* in,
                             int n) {
        __shared__ int s[2 + 32];
        int t = threadIdx.x;
        int i = blockIdx.x * 32 + t;
        if (i < n) s[2 + t] = in[i];
        if (t < 2) s[t] = i >= 2 ? in[i - 2] : 0;
        __syncthreads();
        if (i < n)
          out[i] = s[t] + s[t + 1] + s[t + 2];
      }
  results: [out]
  at_most: {figure: global_load_bytes_used / 4 / n, limit: 1.25, label: Numbers loaded for each result}
  cases: [{n: 1}, {n: 12}, {n: 33}]
  example: {n: 12}
  wrong:
    - {change: {"i >= 2 ? in[i - 2] : 0": "0"}, fails: wrong_value}
    - {change: {"s[t] + s[t + 1] + s[t + 2]": "in[i] + (i > 0 ? in[i - 1] : 0) + (i > 1 ? in[i - 2] : 0)"}, fails: limit}
    - {change: {"  if (i < n) s[2": "  if (i >= n) return;\n  s[2"}, fails: uninitialized}
  harmless: ["`i > 2`"]
