#include <hip/hip_runtime.h>

__global__ void sum(int* total, const int* in) {
  int t = threadIdx.x;
  int x = in[blockIdx.x * blockDim.x + t];
  for (int d = 16; d > 0; d /= 2)
    x += __shfl_down(x, d);
  if (t % warpSize == 0)
    atomicAdd(total, x);
}
