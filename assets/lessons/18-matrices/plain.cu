__global__ void plain(float* c, float* a,
                      float* b, int n) {
  int x = threadIdx.x, y = threadIdx.y;
  int col = blockIdx.x * blockDim.x + x;
  int row = blockIdx.y * blockDim.y + y;
  float sum = 0;
  for (int k = 0; k < n; k++)
    sum += a[row * n + k] * b[k * n + col];
  c[row * n + col] = sum;
}
