format: 2
title: Transpose
summary: Swap rows and columns without wasting a sector.
knobs: {w: [32], h: [16]}
scenes:
  puzzle:
    language: cuda
    code: |
      __global__ void transpose(float* out,
          const float* in, int w, int h) {
        // Your code goes here.
      }
    grid: [$(ceil(w / 8)), $(ceil(h / 8))]
    block: [8, 8]
    args:
      out: {count: $(w * h), columns: $(h)}
      in: {count: $(w * h), columns: $(w), fill: {random: 100}}
      w: $(w)
      h: $(h)
task:
  title: Transpose
  text: |
    `in` has `h` rows of `w` numbers. Write its transpose to `out`, which has `w` rows of `h`.

    Blocks of 8 × 8 threads cover `in`, and may hang over its edges. Make both the loads and the stores
    [[coalescing|coalesce]].
  hints:
    - Copy the block's square into a [[tile]] in shared memory, row by row, then wait.
    - When writing, let `threadIdx.x` run along a row of `out`. That is a column of the tile.
    - The write has a guard of its own, since the thread now holds a different element.
  solution:
    text: >-
      The turn happens in shared memory, so both trips to global memory run along rows. The spare column eases
      bank conflicts.
    code: |
      __global__ void transpose(float* out,
          const float* in, int w, int h) {
        __shared__ float tile[8][9];
        int x = threadIdx.x, y = threadIdx.y;
        int left = blockIdx.x * 8, top = blockIdx.y * 8;
        if (left + x < w && top + y < h)
          tile[y][x] = in[(top + y) * w + left + x];
        __syncthreads();
        if (top + x < h && left + y < w)
          out[(left + y) * h + top + x] = tile[x][y];
      }
  results: [out]
  at_most: {figure: global_load_transactions + global_store_transactions, limit: 128, label: Sectors loaded and stored}
  cases: [{w: 1, h: 1}, {w: 5, h: 3}, {w: 11, h: 18}]
  example: {w: 5, h: 3}
  wrong:
    - {change: {"top + x < h && left + y < w": "left + x < w && top + y < h"}, fails: uninitialized}
    - change:
        "top + x < h && left + y < w": "left + x < w && top + y < h"
        "out[(left + y) * h + top + x] = tile[x][y]": "out[(left + x) * h + top + y] = tile[y][x]"
      fails: limit
