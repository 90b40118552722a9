__global__ void add(int* sum, const int* a,
                    const int* b, int n) {
  if (blockIdx.x == 0 && threadIdx.x == 0)
    for (int i = 0; i < n; i++)
      sum[i] = a[i] + b[i];
}
