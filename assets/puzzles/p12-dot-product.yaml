format: 2
title: Dot product
summary: Many products into one number.
knobs: {n: [256]}
scenes:
  puzzle:
    language: cuda
    code: |
      __global__ void dot(int* total, const int* a,
                          const int* b, int n) {
        // Your code goes here.
      }
    grid: $(ceil(n / 64))
    block: 64
    args:
      total: {count: 1, fill: 0}
      a: {count: $(n), fill: {random: 10}}
      b: {count: $(n), fill: {random: 10, seed: 2}}
      n: $(n)
task:
  title: Dot product
  text: |
    Multiply `a` and `b` place by place, and add all the products into `*total`, which starts at 0.

    Blocks of 64 threads cover the `n` places. An [[atomic]] from every thread would be right, but atomics on one
    address take turns, and that is over the budget.
  hints:
    - Let each block add up its own products first, with a [[reduction]] in shared memory.
    - A thread past the end still has a place in the tree. Give it a 0.
    - One thread of each block then adds the block's sum to `total`.
  solution:
    text: >-
      A tree serves within the block, and one atomic joins the blocks. Spare threads bring 0, which changes no
      sum.
    code: |
      __global__ void dot(int* total, const int* a,
                          const int* b, int n) {
        __shared__ int s[64];
        int t = threadIdx.x;
        int i = blockIdx.x * 64 + t;
        s[t] = i < n ? a[i] * b[i] : 0;
        for (int d = 32; d > 0; d /= 2) {
          __syncthreads();
          if (t < d) s[t] += s[t + d];
        }
        if (t == 0) atomicAdd(total, s[0]);
      }
  results: [total]
  at_most:
    - {figure: global_atomic_passes, limit: 8, label: Turns at global atomics}
    - {figure: global_load_requests, limit: 32, label: Loads by warps}
  cases: [{n: 1}, {n: 6}, {n: 64}, {n: 65}]
  example: {n: 6}
  wrong:
    - {change: {"atomicAdd(total, s[0])": "*total = s[0]"}, fails: race}
    - {change: {"s[t] = i < n ? a[i] * b[i] : 0": "if (i < n) s[t] = a[i] * b[i]"}, fails: uninitialized}
