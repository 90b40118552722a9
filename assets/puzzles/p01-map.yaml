format: 2
title: Map
summary: Add 10 to every number.
knobs: {n: [8]}
scenes:
  puzzle:
    language: cuda
    code: |
      __global__ void map(int* out, const int* in) {
        // Your code goes here.
      }
    grid: 1
    block: $(n)
    args:
      out: {count: $(n)}
      in: {count: $(n), fill: {random: 10}}
task:
  title: Map
  text: |
    Add 10 to each number of `in`, and put the result in the same place of `out`.

    There is one [[thread]] for each number, and they all run your code. `threadIdx.x` tells each thread which place
    is its own, counting from 0.

    Write the code, then press **Check**. You need no loop.
  hints:
    - Think of one thread only. Which element is its own?
    - Start with `int i = threadIdx.x;`, then use `in[i]` and `out[i]`.
  solution:
    text: >-
      The code says what one thread does. The launch supplies the loop, by running it once for each value of
      `threadIdx.x`.
    code: |
      __global__ void map(int* out, const int* in) {
        int i = threadIdx.x;
        out[i] = in[i] + 10;
      }
  results: [out]
  at_most: {figure: thread_instructions / launch.threads, limit: 25, label: Instructions for each thread}
  cases: [{n: 1}, {n: 33}]
  wrong:
    - {change: {threadIdx.x: "0"}, fails: race}
    - {change: {"out[i] =": "out[i] +="}, fails: wrong_value}
    - {change: {"in[i] + 10": "i + 10"}, fails: wrong_value}
