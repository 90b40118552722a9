#include <hip/hip_runtime.h>

__global__ void transpose(float* out, const float* in, int n) {
  __shared__ float tile[32][33];
  const int x = hipThreadIdx_x, y = hipThreadIdx_y, left = hipBlockIdx_x * 32, top = hipBlockIdx_y * 32;
  for (int r = 0; r < 32; r += 8) tile[y + r][x] = in[(top + y + r) * n + left + x];
  __syncthreads();
  for (int r = 0; r < 32; r += 8) out[(left + y + r) * n + top + x] = tile[x][y + r];
}
