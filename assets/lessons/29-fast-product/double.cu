#define four(first) (*(float4*)&(first))
__global__ void product(float* c,
    const float* a, const float* b, int n) {
  __shared__ __align__(16) float ta[2][32][8], tb[2][8][32];
  int x = threadIdx.x, y = threadIdx.y;
  int left = blockIdx.x * 32, top = blockIdx.y * 32;
  float sum[4][4] = {};
  int row = 4 * y + x / 2, part = x % 2 * 4;
  a += (top + row) * n + part;
  b += y * n + left + 4 * x;
  float4 next_a = four(a[0]), next_b = four(b[0]);
  for (int at = 0, now = 0; at < n; at += 8, now = 1 - now) {
    four(ta[now][row][part]) = next_a;
    four(tb[now][y][4 * x]) = next_b;
    __syncthreads();
    if (at + 8 < n) {  // These travel during the arithmetic.
      next_a = four(a[at + 8]);
      next_b = four(b[(at + 8) * n]);
    }
#pragma unroll
    for (int k = 0; k < 8; k++)
      for (int i = 0; i < 4; i++)
        for (int j = 0; j < 4; j++)
          sum[i][j] += ta[now][4*y + i][k] * tb[now][k][4*x + j];
  }
  for (int i = 0; i < 4; i++)
    four(c[(top + 4*y + i) * n + left + 4*x]) =
        {sum[i][0], sum[i][1], sum[i][2], sum[i][3]};
}
