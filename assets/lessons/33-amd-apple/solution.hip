#include <hip/hip_runtime.h>

// Counts the numbers of 50 or more.
__global__ void count(int* total, const int* in) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  unsigned long long votes = __ballot(in[i] >= 50);
  if (threadIdx.x % warpSize == 0)
    atomicAdd(total, __popcll(votes));
}
