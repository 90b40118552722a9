format: 2
title: Matrix product
summary: Tiles, for matrices of any size.
knobs: {n: [16]}
scenes:
  puzzle:
    language: cuda
    code: |
      __global__ void product(float* c,
          const float* a, const float* b, int n) {
        // Your code goes here.
      }
    grid: [$(ceil(n / 8)), $(ceil(n / 8))]
    block: [8, 8]
    args:
      c: {count: $(n * n), columns: $(n)}
      a: {count: $(n * n), columns: $(n), fill: {random: 5, seed: 1}}
      b: {count: $(n * n), columns: $(n), fill: {random: 5, seed: 3}}
      n: $(n)
task:
  title: Matrix product
  text: |
    Multiply the `n` × `n` matrices `a` and `b`, into `c`. Blocks of 8 × 8 threads cover `c`.

    Use [[tile|tiles]] to stay within the budget. `n` need not be a multiple of 8.
  hints:
    - A thread with no cell of `c` may still have a number to load, so it must not return early.
    - Where a tile hangs over the edge of its matrix, fill it with 0.
    - Each of the two loads, and the final store, has a guard of its own.
  solution:
    text: >-
      Zeros in the overhang add nothing to any sum, so the inner loop stays free of tests, and all threads
      reach both barriers.
    code: |
      __global__ void product(float* c,
          const float* a, const float* b, int n) {
        __shared__ float ta[8][8], tb[8][8];
        int x = threadIdx.x, y = threadIdx.y;
        int col = blockIdx.x * 8 + x;
        int row = blockIdx.y * 8 + y;
        float sum = 0;
        for (int at = 0; at < n; at += 8) {
          ta[y][x] = row < n && at + x < n
                   ? a[row * n + at + x] : 0;
          tb[y][x] = at + y < n && col < n
                   ? b[(at + y) * n + col] : 0;
          __syncthreads();
          for (int k = 0; k < 8; k++)
            sum += ta[y][k] * tb[k][x];
          __syncthreads();
        }
        if (row < n && col < n) c[row * n + col] = sum;
      }
  results: [c]
  at_most: {figure: global_load_requests, limit: 40, label: Loads by warps}
  cases: [{n: 1}, {n: 3}, {n: 11}]
  example: {n: 3}
  inputs: [negative, leftovers]
  wrong:
    - {change: {"  float sum = 0;": "  if (row >= n || col >= n) return;\n  float sum = 0;"}, fails: uninitialized}
    - {change: {"at < n": "at + 8 <= n"}, fails: wrong_value}
  harmless: ["`at <= n`"]
