format: 2
title: Convolution in two dimensions
summary: Add up each pixel's 3 × 3 square.
knobs: {w: [16], h: [16]}
scenes:
  puzzle:
    language: cuda
    code: |
      __global__ void blur(int* out, const int* in,
                           int w, int h) {
        // Your code goes here.
      }
    grid: [$(ceil(w / 8)), $(ceil(h / 8))]
    block: [8, 8]
    args:
      out: {count: $(w * h), columns: $(w)}
      in: {count: $(w * h), columns: $(w), fill: {random: 10}}
      w: $(w)
      h: $(h)
task:
  title: Convolution in two dimensions
  text: |
    Each pixel of `out` is the sum of the 3 × 3 square of `in` that is centred on it. Pixels outside the picture count as 0.

    Blocks of 8 × 8 threads cover the `w` × `h` picture. Load each pixel no more than twice, on average.
  hints:
    - With its [[halo]], a block's tile is 10 × 10. That is 100 loads for 64 threads.
    - Number the threads 0 to 63, and loop over the tile's 100 places. Place `k` is in row `k / 10` and column `k % 10`.
    - Test the row and the column apart. A flat index would run on into the next row.
  solution:
    text: >-
      Which thread loads a pixel has nothing to do with which threads use it. One flat loop fills the tile,
      corners and all.
    code: |
      __global__ void blur(int* out, const int* in,
                           int w, int h) {
        __shared__ int s[10][10];
        int x = threadIdx.x, y = threadIdx.y;
        int left = blockIdx.x * 8, top = blockIdx.y * 8;
        for (int k = y * 8 + x; k < 100; k += 64) {
          int c = left + k % 10 - 1, r = top + k / 10 - 1;
          bool ok = c >= 0 && c < w && r >= 0 && r < h;
          s[k / 10][k % 10] = ok ? in[r * w + c] : 0;
        }
        __syncthreads();
        int sum = 0;
        for (int k = 0; k < 9; k++)
          sum += s[y + k / 3][x + k % 3];
        if (left + x < w && top + y < h)
          out[(top + y) * w + left + x] = sum;
      }
  results: [out]
  at_most: {figure: global_load_bytes_used / 4 / (w * h), limit: 2, label: Numbers loaded for each result}
  cases: [{w: 1, h: 1}, {w: 5, h: 4}, {w: 9, h: 10}]
  example: {w: 5, h: 4}
  inputs: [negative, leftovers]
  wrong:
    - {change: {"c >= 0 && c < w && r >= 0 && r < h": "r * w + c >= 0 && r * w + c < w * h"}, fails: wrong_value}
    - {change: {"k += 64": "k += 100"}, fails: uninitialized}
