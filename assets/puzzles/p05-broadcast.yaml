format: 2
title: Broadcast
summary: Make a table from one row and one column.
knobs: {w: [6], h: [4]}
scenes:
  puzzle:
    language: cuda
    code: |
      __global__ void times(int* out, const int* a,
                            const int* b,
                            int w, int h) {
        // Your code goes here.
      }
    grid: 1
    block: [8, 8]
    args:
      out: {count: $(w * h), columns: $(w)}
      a: {count: $(h), fill: {random: 10, seed: 1}}
      b: {count: $(w), fill: {random: 10, seed: 3}}
      w: $(w)
      h: $(h)
task:
  title: Broadcast
  text: |
    Fill a times table with `w` columns and `h` rows. `a` has a number for each **row**, and `b` has one for each **column**.
    Each cell of `out` is the product of its two.

    The block is 8 × 8 threads, and the table is no larger.
  hints:
    - "`out` needs both of a thread's coordinates. Each input needs only one."
    - The row is `threadIdx.y`, so that is the index into `a`.
  solution:
    text: >-
      Many threads read the same number, which is always safe. Only writing needs an owner.
    code: |
      __global__ void times(int* out, const int* a,
                            const int* b,
                            int w, int h) {
        int x = threadIdx.x, y = threadIdx.y;
        if (x < w && y < h)
          out[y * w + x] = a[y] * b[x];
      }
  results: [out]
  at_most: {figure: warp_instructions, limit: 80, label: Instructions given to warps}
  cases: [{w: 1, h: 1}, {w: 3, h: 7}, {w: 8, h: 8}]
  wrong:
    - {change: {"a[y] * b[x]": "a[x] * b[y]"}, fails: wrong_value}
    - {change: {"a[y]": "a[y * w + x]"}, fails: out_of_bounds}
