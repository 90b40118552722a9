__global__ void add(int* sum, const int* a,
                    const int* b, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n / 128 * 128)
    sum[i] = a[i] + b[i];
}
