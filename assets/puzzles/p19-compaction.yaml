format: 2
title: Compaction
summary: Keep the odd numbers, in order and with no gaps.
knobs: {n: [64]}
scenes:
  puzzle:
    language: cuda
    code: |
      __global__ void odds(int* out, int* count,
                           const int* in, int n) {
        // Your code goes here.
      }
    grid: 1
    block: 64
    args:
      out: {count: $(n)}
      count: {count: 1}
      in: {count: $(n), fill: {random: 100}}
      n: $(n)
task:
  title: Compaction
  text: |
    Copy the **odd** numbers of `in` to the start of `out`, in their order, and put how many there are in `*count`. Leave the
    rest of `out` alone. Numbers may be negative.

    There is one block of 64 threads, and `n` is at most 64.
  hints:
    - A number's new place is the count of odd numbers before it.
    - Give each thread a 1 if it keeps its number and a 0 if not, and [[scan]] those.
    - In C, `-3 % 2` is -1.
  solution:
    text: >-
      The scan of the flags gives every kept number a place of its own, and its last total is the count.
    code: |
      __global__ void odds(int* out, int* count,
                           const int* in, int n) {
        __shared__ int s[64];
        int t = threadIdx.x;
        int x = t < n ? in[t] : 0;
        bool keep = x % 2 != 0;
        s[t] = keep;
        for (int d = 1; d < 64; d *= 2) {
          __syncthreads();
          int left = t >= d ? s[t - d] : 0;
          __syncthreads();
          s[t] += left;
        }
        if (keep) out[s[t] - 1] = x;
        if (t == 63) *count = s[t];
      }
  results: [out, count]
  at_most:
    - {figure: global_load_requests, limit: 4, label: Loads by warps}
    - {figure: shared_load_requests + shared_store_requests, limit: 80, label: Uses of shared memory by warps}
  cases: [{n: 1}, {n: 10}, {n: 33}]
  example: {n: 10}
  wrong:
    - {change: {"x % 2 != 0": "x % 2 == 1"}, fails: unwritten}
    - {change: {"out[s[t] - 1]": "out[t]"}, fails: unwritten}
  harmless: ["`d < 64`"]
