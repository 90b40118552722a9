format: 2
title: "Mend it: the lucky sum"
summary: It gives the right total, and it is still wrong.
knobs: {blocks: [1]}
scenes:
  puzzle:
    language: cuda
    code: |
      // Adds up 64 numbers in each block.
      __global__ void sum(int* total, const int* in) {
        __shared__ int s[64];
        int t = threadIdx.x;
        s[t] = in[blockIdx.x * 64 + t];
        __syncthreads();
        for (int d = 32; d > 0; d /= 2)
          if (t < d) s[t] += s[t + d];
        if (t == 0) *total += s[0];
      }
    grid: $(blocks)
    block: 64
    args:
      total: {count: 1, fill: 0}
      in: {count: $(64 * blocks), columns: 16, fill: {random: 10}}
task:
  title: "Mend it: the lucky sum"
  text: |
    This kernel should add all of `in` into `*total`, which starts at 0. With one block it gives the right answer every time
    that its author runs it.

    It has two [[race|races]]. Mend both, so that it is right for any number of blocks.
  hints:
    - After the first level only one warp works. Nothing promises that its lanes keep in step.
    - "`+=` is a load, an add and a store. What if two blocks do it at once?"
  solution:
    text: >-
      Every level needs a barrier, even within one warp, and only an atomic can safely join the blocks.
    code: |
      // Adds up 64 numbers in each block.
      __global__ void sum(int* total, const int* in) {
        __shared__ int s[64];
        int t = threadIdx.x;
        s[t] = in[blockIdx.x * 64 + t];
        for (int d = 32; d > 0; d /= 2) {
          __syncthreads();
          if (t < d) s[t] += s[t + d];
        }
        if (t == 0) atomicAdd(total, s[0]);
      }
  results: [total]
  at_most: {figure: global_atomic_passes, limit: 2, label: Turns at global atomics for one block}
  cases: [{blocks: 3}]
  wrong:
    - {change: {"    __syncthreads();": "    if (d == 32) __syncthreads();"}, fails: race}
    - {change: {"atomicAdd(total, s[0])": "*total += s[0]"}, fails: race}
