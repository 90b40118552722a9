format: 2
title: Scan
summary: Running totals, in a few steps.
knobs: {n: [64]}
scenes:
  puzzle:
    language: cuda
    code: |
      __global__ void scan(int* out, const int* in,
                           int n) {
        // Your code goes here.
      }
    grid: 1
    block: 64
    args:
      out: {count: $(n)}
      in: {count: $(n), fill: {random: 10}}
      n: $(n)
task:
  title: Scan
  text: |
    `out[i]` is the sum of `in[0]` up to and including `in[i]`.

    There is one block of 64 threads, and `n` is at most 64. A loop over all the earlier numbers is over the budget.
  hints:
    - In shared memory, let each thread add the number 1 place to its left, then 2 places, then 4, and so on.
    - Everyone must read before anyone writes, so each round needs two barriers.
  solution:
    text: >-
      Each round doubles the stretch that a place has summed, so six rounds cover 64 numbers.
    code: |
      __global__ void scan(int* out, const int* in,
                           int n) {
        __shared__ int s[64];
        int t = threadIdx.x;
        s[t] = t < n ? in[t] : 0;
        for (int d = 1; d < 64; d *= 2) {
          __syncthreads();
          int left = t >= d ? s[t - d] : 0;
          __syncthreads();
          s[t] += left;
        }
        if (t < n) out[t] = s[t];
      }
  results: [out]
  at_most:
    - {figure: global_load_requests, limit: 4, label: Loads by warps}
    - {figure: shared_load_requests + shared_store_requests, limit: 80, label: Uses of shared memory by warps}
  cases: [{n: 1}, {n: 10}, {n: 33}]
  example: {n: 10}
  wrong:
    - {change: {"d < 64": "d < 32"}, fails: wrong_value}
    - {change: {"d *= 2": "d++"}, fails: wrong_value}
    - {change: {"__syncthreads();\n    s[t] += left": "s[t] += left"}, fails: race}
  harmless: ["`d < 64`"]
