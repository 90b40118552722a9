#include <hip/hip_runtime.h>

// Counts the numbers that are below 50.
__global__ void count(int* total, const int* in) {
  int t = threadIdx.x;
  int x = in[blockIdx.x * blockDim.x + t] < 50;
  for (int d = 16; d > 0; d /= 2)
    x += __shfl_down(x, d);
  if (t % 64 == 0)
    atomicAdd(total, x);
}
