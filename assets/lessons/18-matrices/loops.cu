// Plain C, for a CPU or for a GPU thread.
__host__ __device__ void multiply(
    float* c, float* a, float* b, int n) {
  for (int row = 0; row < n; row++)
    for (int col = 0; col < n; col++) {
      float sum = 0;
      for (int k = 0; k < n; k++)
        sum += a[row * n + k] * b[k * n + col];
      c[row * n + col] = sum;
    }
}

__global__ void alone(float* c, float* a,
                      float* b, int n) {
  multiply(c, a, b, n);
}
