__global__ void product(float* c,
    const float* a, const float* b, int n) {
  __shared__ float ta[32][8], tb[8][32];
  int x = threadIdx.x, y = threadIdx.y;
  int left = blockIdx.x * 32, top = blockIdx.y * 32;
  float sum[4][4] = {};
  for (int at = 0; at < n; at += 8) {
    for (int k = 0; k < 32; k += 8) {
      ta[k + y][x] = a[(top + k + y) * n + at + x];
      tb[y][k + x] = b[(at + y) * n + left + k + x];
    }
    __syncthreads();
#pragma unroll
    for (int k = 0; k < 8; k++)
      for (int i = 0; i < 4; i++)
        for (int j = 0; j < 4; j++)
          sum[i][j] += ta[4*y + i][k] * tb[k][4*x + j];
    __syncthreads();
  }
  for (int i = 0; i < 4; i++)
    for (int j = 0; j < 4; j++)
      c[(top + 4*y + i) * n + left + 4*x + j] = sum[i][j];
}
