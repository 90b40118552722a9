__global__ void product(float* c,
    const float* a, const float* b, int n) {
  __shared__ float ta[8][8], tb[8][8];
  int x = threadIdx.x, y = threadIdx.y;
  int col = blockIdx.x * 8 + x, row = blockIdx.y * 8 + y;
  float sum = 0;
  for (int at = 0; at < n; at += 8) {
    ta[y][x] = a[row * n + at + x];
    tb[y][x] = b[(at + y) * n + col];
    __syncthreads();
    for (int k = 0; k < 8; k++)
      sum += ta[y][k] * tb[k][x];
    __syncthreads();
  }
  c[row * n + col] = sum;
}
