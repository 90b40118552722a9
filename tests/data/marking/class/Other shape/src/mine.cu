#include "../warp.cuh"
__global__ void total_up(int* result, const int* numbers, int count) {
  if (threadIdx.x >= 32) return;
  int i = blockIdx.x * 64 + threadIdx.x;
  int x = warp_sum((i < count ? numbers[i] : 0) + (i + 32 < count ? numbers[i + 32] : 0));
  if (threadIdx.x == 0) result[blockIdx.x] = x;
}
