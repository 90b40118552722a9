const int TILE = 8;  // Blocks are 8 x 8 too.
__global__ void product(float* c, float* a,
                        float* b, int n) {
  __shared__ float ta[TILE][TILE];
  int x = threadIdx.x, y = threadIdx.y;
  int col = blockIdx.x * TILE + x;
  int row = blockIdx.y * TILE + y;
  float sum = 0;
  for (int at = 0; at < n; at += TILE) {
    ta[y][x] = a[row * n + at + x];
    __syncthreads();
    for (int k = 0; k < TILE; k++)
      sum += ta[y][k] * b[(at + k) * n + col];
  }
  c[row * n + col] = sum;
}
