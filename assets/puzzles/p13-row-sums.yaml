format: 2
title: Row sums
summary: A warp for each row of a matrix.
knobs: {w: [96], h: [4]}
scenes:
  puzzle:
    language: cuda
    code: |
      __global__ void rows(int* sums, const int* m,
                           int w) {
        // Your code goes here.
      }
    grid: $(h)
    block: 32
    args:
      sums: {count: $(h)}
      m: {count: $(w * h), columns: $(w), fill: {random: 10}}
      w: $(w)
task:
  title: Row sums
  text: |
    Add up each row of `m`, into `sums`. A row has `w` numbers, which may be few or many.

    There is one block of 32 threads for each row. `sums` may hold anything at the start.
  hints:
    - Let the threads walk along the row together, 32 numbers at a time, each with a sum of its own.
    - Then add up the 32 sums, with [[shuffle|shuffles]] or a tree in shared memory.
  solution:
    text: >-
      The loop makes a row of any length into 32 numbers, with coalesced loads. Five shuffles make those into
      one.
    code: |
      __global__ void rows(int* sums, const int* m,
                           int w) {
        int row = blockIdx.x, t = threadIdx.x;
        int sum = 0;
        for (int k = t; k < w; k += 32)
          sum += m[row * w + k];
        for (int d = 16; d > 0; d /= 2)
          sum += __shfl_down_sync(~0u, sum, d);
        if (t == 0) sums[row] = sum;
      }
  results: [sums]
  at_most: {figure: global_load_transactions, limit: 60, label: Sectors loaded}
  cases: [{w: 1, h: 1}, {w: 6, h: 3}, {w: 33, h: 2}]
  example: {w: 6, h: 3}
  wrong:
    - {change: {"k += 32": "k += w"}, fails: wrong_value}
    - {change: {"sums[row] = sum": "atomicAdd(sums + row, sum)"}, fails: wrong_value}
    - {change: {"int k = t; k < w; k += 32": "int k = 0; k < w && t == 0; k++"}, fails: limit}
