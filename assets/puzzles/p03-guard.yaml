format: 2
title: Guard
summary: There are more threads than numbers.
knobs: {n: [10]}
scenes:
  puzzle:
    language: cuda
    code: |
      __global__ void twice(int* out, const int* in,
                            int n) {
        // Your code goes here.
      }
    grid: 1
    block: 16
    args:
      out: {count: $(n)}
      in: {count: $(n), fill: {random: 10}}
      n: $(n)
task:
  title: Guard
  text: |
    Double each of the `n` numbers of `in`, into `out`.

    The launch always has 16 threads, but `n` may be anything from 1 to 16. Spare threads must not touch either array.
  hints:
    - Which values of `threadIdx.x` have a number to work on?
    - The last element is `in[n - 1]`. Put both the read and the write under an `if`.
  solution:
    text: >-
      The test `i < n` is called a guard. Nearly every kernel has one, since data seldom fills its blocks
      exactly.
    code: |
      __global__ void twice(int* out, const int* in,
                            int n) {
        int i = threadIdx.x;
        if (i < n)
          out[i] = 2 * in[i];
      }
  results: [out]
  at_most: {figure: warp_instructions, limit: 30, label: Instructions given to warps}
  cases: [{n: 1}, {n: 16}]
  wrong:
    - {change: {"i < n": "i < 10"}, fails: out_of_bounds}
    - {change: {"  if (i < n)": "  int x = in[i];\n  if (i < n)"}, fails: out_of_bounds}
