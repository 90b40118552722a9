__global__ void rows(float* sums,
    const float* m, int n) {
  int t = threadIdx.x;
  float sum = 0;
  for (int k = 0; k < n; k++)
    sum += m[t * n + k];
  sums[t] = sum;
}
