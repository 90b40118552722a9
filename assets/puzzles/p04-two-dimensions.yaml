format: 2
title: Two dimensions
summary: Mirror a picture, with a thread for each pixel.
knobs: {w: [6], h: [4]}
scenes:
  puzzle:
    language: cuda
    code: |
      __global__ void mirror(int* out, const int* in,
                             int w, int h) {
        // Your code goes here.
      }
    grid: 1
    block: [8, 8]
    args:
      out: {count: $(w * h), columns: $(w)}
      in: {count: $(w * h), columns: $(w), fill: {random: 100}}
      w: $(w)
      h: $(h)
task:
  title: Two dimensions
  text: |
    Mirror the picture `in` from left to right, into `out`. It is `w` pixels wide and `h` high, and is stored row after row.

    The block is 8 × 8 threads, and the picture is no larger. A thread's column is `threadIdx.x` and its row is `threadIdx.y`.
  hints:
    - The pixel in column `x` of row `y` is at `y * w + x`.
    - Column 0 takes from column `w - 1`, column 1 from `w - 2`, and so on.
    - "Guard both directions: `x < w && y < h`."
  solution:
    text: >-
      Each dimension has its own index and its own guard. Only the width turns the two into a place in memory.
    code: |
      __global__ void mirror(int* out, const int* in,
                             int w, int h) {
        int x = threadIdx.x, y = threadIdx.y;
        if (x < w && y < h)
          out[y * w + x] = in[y * w + (w - 1 - x)];
      }
  results: [out]
  at_most: {figure: warp_instructions, limit: 80, label: Instructions given to warps}
  cases: [{w: 1, h: 1}, {w: 3, h: 7}, {w: 8, h: 8}]
  wrong:
    - {change: {"y * w": "y * 8"}, fails: out_of_bounds}
    - {change: {"y * w": "y * h"}, fails: out_of_bounds}
    - {change: {"w - 1 - x": "w - x"}, fails: out_of_bounds}
