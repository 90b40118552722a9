#define four(first) (*(float4*)&(first))
__global__ void product(float* c,
    const float* a, const float* b, int n) {
  __shared__ __align__(16) float ta[32][8], tb[8][32];
  int x = threadIdx.x, y = threadIdx.y;
  int left = blockIdx.x * 32, top = blockIdx.y * 32;
  float sum[4][4] = {};
  int row = 4 * y + x / 2, part = x % 2 * 4;
  a += (top + row) * n + part;
  b += y * n + left + 4 * x;
  for (int at = 0; at < n; at += 8) {
    four(ta[row][part]) = four(a[at]);
    four(tb[y][4 * x]) = four(b[at * n]);
    __syncthreads();
#pragma unroll
    for (int k = 0; k < 8; k++)
      for (int i = 0; i < 4; i++)
        for (int j = 0; j < 4; j++)
          sum[i][j] += ta[4*y + i][k] * tb[k][4*x + j];
    __syncthreads();
  }
  for (int i = 0; i < 4; i++)
    four(c[(top + 4*y + i) * n + left + 4*x]) =
        {sum[i][0], sum[i][1], sum[i][2], sum[i][3]};
}
