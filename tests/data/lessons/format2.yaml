format: 2
title: Doubling
knobs: {n: [64]}
scenes:
  twice:
    language: cuda
    code: |
      __global__ void twice(int* out, const int* in, int n) {
        // Your code goes here.
      }
    grid: $(ceil(n / 32))
    block: 32
    args: {out: {count: $(n)}, in: {count: $(n), fill: {random: 100}}, n: $(n)}
task:
  title: Doubling
  text: Double each of the `n` numbers.
  results: [out]
  at_most: {figure: global_load_requests, limit: 2, label: Loads by warps}
  cases: [{n: 1}, {n: 8}, {n: 33}]      # sizes to check, besides the scene's own
  example: {n: 8}                       # the size that the learner is shown
  solution:
    code: |
      __global__ void twice(int* out, const int* in, int n) {
        int i = blockIdx.x * blockDim.x + threadIdx.x;
        if (i < n) out[i] = 2 * in[i];
      }
  wrong:
    - {change: {"i < n": "i < n / 32 * 32"}, fails: unwritten}
