// Each thread keeps a 2 x 2 patch of the result.
__global__ void patches(float* c, const float* a, const float* b, int n) {
  int row = 2 * threadIdx.y, col = 2 * threadIdx.x;
  float c00 = 0, c01 = 0, c10 = 0, c11 = 0;
  for (int k = 0; k < n; k++) {
    float a0 = a[row * n + k], a1 = a[(row + 1) * n + k];
    float b0 = b[k * n + col], b1 = b[k * n + col + 1];
    c00 += a0 * b0, c01 += a0 * b1;
    c10 += a1 * b0, c11 += a1 * b1;
  }
  c[row * n + col] = c00, c[row * n + col + 1] = c01;
  c[(row + 1) * n + col] = c10, c[(row + 1) * n + col + 1] = c11;
}
