#include "sizes.h"
__global__ void sums(int* out, const int* in, int n) {
  if (threadIdx.x > 0) return;
  int sum = 0;
  for (int i = blockIdx.x * BLOCK; i < min(n, (int)(blockIdx.x + 1) * BLOCK); i++) sum += in[i];
  out[blockIdx.x] = sum;
}
