format: 2
title: Zip
summary: Combine two arrays, number by number.
knobs: {n: [8]}
scenes:
  puzzle:
    language: cuda
    code: |
      __global__ void zip(int* out, const int* a,
                          const int* b) {
        // Your code goes here.
      }
    grid: 1
    block: $(n)
    args:
      out: {count: $(n)}
      a: {count: $(n), fill: {random: 10}}
      b: {count: $(n), fill: {random: 10, seed: 2}}
task:
  title: Zip
  text: |
    Each place of `out` should hold the **larger** of the two numbers in that place of `a` and `b`.

    There is one [[thread]] for each place, as before.
  hints:
    - One index serves all three arrays.
    - "`max(x, y)` gives the larger of two numbers."
  solution:
    text: >-
      A thread may read as many arrays as it likes. What matters is that it alone writes its place of `out`.
    code: |
      __global__ void zip(int* out, const int* a,
                          const int* b) {
        int i = threadIdx.x;
        out[i] = max(a[i], b[i]);
      }
  results: [out]
  at_most: {figure: thread_instructions / launch.threads, limit: 35, label: Instructions for each thread}
  cases: [{n: 1}, {n: 33}]
  wrong:
    - {change: {max: min}, fails: wrong_value}
    - {change: {"out[i] = max(a[i], b[i])": "if (a[i] > b[i]) out[i] = a[i]; if (a[i] < b[i]) out[i] = b[i]"}, fails: unwritten}
