// Each thread makes a 2 x 2 patch of c.
__global__ void product(float* c,
    const float* a, const float* b, int n) {
  int row = 2 * threadIdx.y;
  int col = 2 * threadIdx.x;
  for (int r = row; r < row + 2; r++)
    for (int q = col; q < col + 2; q++) {
      float sum = 0;
      for (int k = 0; k < n; k++)
        sum += a[r * n + k] * b[k * n + q];
      c[r * n + q] = sum;
    }
}
