format: 2
title: Grid stride
summary: There are more numbers than threads.
knobs: {n: [200], blocks: [2], threads: [32]}
scenes:
  puzzle:
    language: cuda
    code: |
      __global__ void squares(int* out,
                              const int* in, int n) {
        // Your code goes here.
      }
    grid: $(blocks)
    block: $(threads)
    args:
      out: {count: $(n)}
      in: {count: $(n), fill: {random: 10}}
      n: $(n)
task:
  title: Grid stride
  text: |
    Square each of the `n` numbers. The launch stays small however large `n` is, so a thread may have to take several.
    `gridDim.x` is the number of blocks.

    Share the work among all the threads, and keep the loads [[coalescing|coalesced]].
  hints:
    - Let the whole grid take one stretch of the array, then move on to the next stretch.
    - Start at the usual `i`, and go up by the number of threads in the grid.
  solution:
    text: >-
      This is a grid-stride loop. It is right for any launch, and neighbouring threads always take
      neighbouring numbers.
    code: |
      __global__ void squares(int* out,
                              const int* in, int n) {
        int all = gridDim.x * blockDim.x;
        int i = blockIdx.x*blockDim.x + threadIdx.x;
        for (; i < n; i += all)
          out[i] = in[i] * in[i];
      }
  results: [out]
  at_most:
    - {figure: global_load_bytes / global_load_bytes_used, limit: 1.2, label: Bytes fetched for each byte wanted}
    - {figure: global_load_requests, limit: 16, label: Loads by warps}
  cases: [{n: 1}, {n: 20, threads: 4}, {n: 64}, {n: 65}, {n: 30, blocks: 3, threads: 4}]
  example: {n: 20, threads: 4}
  wrong:
    - {change: {"gridDim.x * blockDim.x": blockDim.x}, fails: race}
    - {change: {"gridDim.x * blockDim.x": "64"}, fails: unwritten}
    - {change: {gridDim.x: "2"}, fails: race}
    - change: {"for (; i < n; i += all)": "int each = (n + all - 1) / all, end = min(n, (i + 1) * each);\n  for (i *= each; i < end; i++)"}
      fails: limit
