__global__ void multiply(int* y, const int* m,
                         const int* x) {
  int row = threadIdx.x, sum = 0;
  for (int k = 0; k < 6; k++)
    sum += m[row * 6 + k] * x[k];
  y[row] = sum;
}
