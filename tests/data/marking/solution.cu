// The secret solution.
#include "sizes.h"
#include "working.h"
__global__ void sums(int* out, const int* in, int n) {
  __shared__ int s[BLOCK];
  int t = threadIdx.x, i = blockIdx.x * BLOCK + t;
  s[t] = i < n ? in[i] : 0;
  for (int d = BLOCK / 2; d > 0; d /= 2) {
    __syncthreads();
    if (t < d) fold(s, t, d);
  }
  if (t == 0) out[blockIdx.x] = s[0];
}
