format: 2
title: Reverse
summary: Turn an array round, in place.
knobs: {n: [13]}
scenes:
  puzzle:
    language: cuda
    code: |
      __global__ void reverse(int* data, int n) {
        // Your code goes here.
      }
    grid: $(ceil(n / 8))
    block: 8
    args:
      data: {count: $(n), fill: {random: 100}}
      n: $(n)
task:
  title: Reverse
  text: |
    Reverse the `n` numbers of `data`. There is no second array.

    The launch has blocks of 8 threads, with a thread for every number. Blocks run in no promised order, so no thread may
    touch a number that another one changes.
  hints:
    - If every thread copies from the other end, some will read a number that has already been replaced.
    - Let one thread swap a pair. How many pairs are there?
  solution:
    text: >-
      Each pair has one owner, so nothing needs to wait. Half of the threads have no work, and the middle of
      an odd array stays put.
    code: |
      __global__ void reverse(int* data, int n) {
        int i = blockIdx.x*blockDim.x + threadIdx.x;
        if (i < n / 2) {
          int mine = data[i];
          data[i] = data[n - 1 - i];
          data[n - 1 - i] = mine;
        }
      }
  results: [data]
  at_most: {figure: global_load_requests, limit: 4, label: Loads by warps}
  cases: [{n: 1}, {n: 2}, {n: 16}, {n: 67}]
  wrong:
    - {change: {"i < n / 2": "i < n"}, fails: race}
    - {change: {"    data[n - 1 - i] = mine;": ""}, fails: unwritten}
