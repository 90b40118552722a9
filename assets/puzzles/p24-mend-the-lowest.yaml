format: 2
title: "Mend it: the lowest of each row"
summary: Three slips that most inputs hide.
knobs: {w: [8], h: [3], top: [100]}
scenes:
  puzzle:
    language: cuda
    code: |
      // One thread for each of h rows of w numbers.
      __global__ void lowest(int* out, const int* m,
                             int w, int h) {
        int r = blockIdx.x*blockDim.x + threadIdx.x;
        if (r > h) return;
        int low = 999;
        for (int k = 0; k < w - 1; k++)
          low = min(low, m[r * w + k]);
        out[r] = low;
      }
    grid: $(ceil(h / 3))
    block: 3
    args:
      out: {count: $(h)}
      m: {count: $(w * h), columns: $(w), fill: {random: $(top)}}
      w: $(w)
      h: $(h)
task:
  title: "Mend it: the lowest of each row"
  text: |
    `out[r]` should be the lowest number in row `r` of `m`, for any size of matrix and any numbers.

    The kernel has three slips. Let **Check** show you the smallest case that fails, and mend them one at a time.
  hints:
    - Which rows exist? Compare that with the guard.
    - Does the loop reach the last number of the row?
    - No made-up start is large enough, except `INT_MAX`.
  solution:
    text: >-
      A guard, a bound and a starting value: these are the three things to test at their extremes in any
      kernel.
    code: |
      // One thread for each of h rows of w numbers.
      __global__ void lowest(int* out, const int* m,
                             int w, int h) {
        int r = blockIdx.x*blockDim.x + threadIdx.x;
        if (r >= h) return;
        int low = INT_MAX;
        for (int k = 0; k < w; k++)
          low = min(low, m[r * w + k]);
        out[r] = low;
      }
  results: [out]
  at_most: {figure: global_load_bytes_used / 4 / (w * h), limit: 2, label: Loads of each number}
  cases: [{w: 1, h: 1}, {w: 2, h: 4, top: 100000}, {w: 2, h: 7, top: 2000000000}]
  wrong:
    - {change: {INT_MAX: "999"}, fails: wrong_value}
    - {change: {INT_MAX: "99999999"}, fails: wrong_value}
    - {change: {"k < w": "k < w - 1"}, fails: wrong_value}
