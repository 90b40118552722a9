format: 2
title: Softmax
summary: Turn each row of scores into shares.
knobs: {w: [32], h: [2], scores: [5]}
scenes:
  puzzle:
    language: cuda
    code: |
      __global__ void softmax(float* out,
                              const float* in, int w) {
        // Your code goes here.
      }
    grid: $(h)
    block: 32
    args:
      out: {count: $(w * h), columns: $(w)}
      in: {count: $(w * h), columns: $(w), fill: {random: $(scores)}}
      w: $(w)
task:
  title: Softmax
  text: |
    `in` has rows of `w` scores. For each score `x`, write to `out` its share: `expf(x)` divided by the sum of `expf` over
    its row. Scores may be in the hundreds, of either sign, where `expf` overflows or gives 0.

    One block of 32 threads takes each row, and `w` is at most 32. Load each score once.
  hints:
    - Subtracting the row's largest score from every score changes no share, and keeps `expf` in range.
    - "You need two [[reduction|reductions]]: the largest score, then the sum. `__shfl_xor_sync` leaves the result in every lane."
    - Give a spare thread the score `-INFINITY`. Its `expf` is 0.
  solution:
    text: >-
      The score stays in a register through both reductions, so three passes cost one load and one store.
    code: |
      __global__ void softmax(float* out,
                              const float* in, int w) {
        int t = threadIdx.x, i = blockIdx.x * w + t;
        float x = t < w ? in[i] : -INFINITY;
        float top = x;
        for (int d = 16; d > 0; d /= 2)
          top = fmaxf(top, __shfl_xor_sync(~0u, top, d));
        float e = expf(x - top), sum = e;
        for (int d = 16; d > 0; d /= 2)
          sum += __shfl_xor_sync(~0u, sum, d);
        if (t < w) out[i] = e / sum;
      }
  results: [out]
  tolerance: 1e-4
  at_most: {figure: global_load_bytes_used / 4 / (w * h), limit: 1, label: Numbers loaded for each result}
  cases: [{w: 1, h: 1}, {w: 4, h: 3}, {w: 3, h: 4, scores: 900}]
  example: {w: 4, h: 3}
  inputs: [negative, equal, largest first, largest last, leftovers]
  wrong:
    - {change: {"x - top": x}, fails: wrong_value}
    - {change: {"-INFINITY": "0"}, fails: wrong_value}
    - {change: {xor: down}, fails: wrong_value}
