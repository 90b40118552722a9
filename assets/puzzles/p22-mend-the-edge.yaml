format: 2
title: "Mend it: the last block"
summary: This kernel is right only when its blocks are full.
knobs: {n: [64]}
scenes:
  puzzle:
    language: cuda
    code: |
      // Each block reverses its own stretch.
      __global__ void flip(int* out, const int* in,
                           int n) {
        __shared__ int s[32];
        int t = threadIdx.x, first = blockIdx.x * 32;
        if (first + t >= n) return;
        s[t] = in[first + t];
        __syncthreads();
        out[first + t] = s[31 - t];
      }
    grid: $(ceil(n / 32))
    block: 32
    args:
      out: {count: $(n)}
      in: {count: $(n), fill: {random: 100}}
      n: $(n)
task:
  title: "Mend it: the last block"
  text: |
    Each block should reverse its own stretch of 32 numbers. The last stretch may be shorter.

    The author tried it on 64 numbers, and it worked. Press **Check** to see where it fails, then mend both mistakes.
  hints:
    - In a short stretch, which place of `s` holds the last number?
    - A thread that returns never reaches the barrier. Guard the two statements instead.
  solution:
    text: >-
      The stretch's real size sets both the guards and the mirror. The barrier stands outside any `if`.
    code: |
      // Each block reverses its own stretch.
      __global__ void flip(int* out, const int* in,
                           int n) {
        __shared__ int s[32];
        int t = threadIdx.x, first = blockIdx.x * 32;
        int size = min(32, n - first);
        if (t < size) s[t] = in[first + t];
        __syncthreads();
        if (t < size) out[first + t] = s[size - 1 - t];
      }
  results: [out]
  at_most: {figure: global_load_requests, limit: 2, label: Loads by warps}
  cases: [{n: 1}, {n: 10}, {n: 37}]
  example: {n: 10}
  wrong:
    - {change: {"if (t < size) s[t]": "if (t >= size) return;\n  s[t]"}, fails: skipped_barrier}
    - {change: {"size - 1 - t": "31 - t"}, fails: uninitialized}
