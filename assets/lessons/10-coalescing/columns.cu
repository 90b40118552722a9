__global__ void columns(float* sums,
    const float* m, int n) {
  int t = threadIdx.x;
  float sum = 0;
  for (int k = 0; k < n; k++)
    sum += m[k * n + t];
  sums[t] = sum;
}
