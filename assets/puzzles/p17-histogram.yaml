format: 2
title: Histogram
summary: Count each value, without a long queue.
knobs: {n: [1024]}
scenes:
  puzzle:
    language: cuda
    code: |
      __global__ void count(int* bins, const int* in,
                            int n) {
        // Your code goes here.
      }
    grid: $(ceil(n / 128))
    block: 128
    args:
      bins: {count: 10, fill: 0}
      in: {count: $(n), fill: {random: 10}}
      n: $(n)
task:
  title: Histogram
  text: |
    `in` holds `n` digits, from 0 to 9. Count how often each occurs, into the 10 `bins`, which start at 0.

    Blocks of 128 threads cover the digits. Keep most of the [[atomic|atomics]] out of global memory. There, threads of a
    warp that add to different bins at once share one turn.
  hints:
    - Give each block ten bins of its own in shared memory. They do not start at 0.
    - Clear, count, then add to the real bins, with a barrier between the stages.
    - One thread that adds all ten bins takes ten turns. Ten threads with a bin each take one.
  solution:
    text: >-
      This is privatisation. A block's 128 digits reach global memory as ten additions, each to a different
      bin.
    code: |
      __global__ void count(int* bins, const int* in,
                            int n) {
        __shared__ int ours[10];
        int t = threadIdx.x;
        int i = blockIdx.x * blockDim.x + t;
        if (t < 10) ours[t] = 0;
        __syncthreads();
        if (i < n) atomicAdd(&ours[in[i]], 1);
        __syncthreads();
        if (t < 10) atomicAdd(&bins[t], ours[t]);
      }
  results: [bins]
  at_most:
    - {figure: global_atomic_passes, limit: 16, label: Turns at global atomics}
    - {figure: global_load_requests, limit: 64, label: Loads by warps}
  cases: [{n: 1}, {n: 12}, {n: 129}]
  example: {n: 12}
  inputs: [equal, largest first, largest last]
  wrong:
    - {change: {"  if (t < 10) ours[t] = 0;": ""}, fails: uninitialized}
    - {change: {"&ours[in[i]]": "&bins[in[i]]"}, fails: limit}
    - {change: {"if (t < 10) atomicAdd": "if (t < 10 && i < n) atomicAdd"}, fails: unwritten}
