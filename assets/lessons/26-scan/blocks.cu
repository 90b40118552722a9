__global__ void scan(int* x, int* totals) {
  int t = threadIdx.x, i = blockIdx.x * 4 + t;
  int sum = x[i];
  for (int d = 1; d < 4; d *= 2) {
    int left = __shfl_up_sync(0xf, sum, d);
    if (t >= d) sum += left;
  }
  x[i] = sum;
  if (t == 3) totals[blockIdx.x] = sum;
}

__global__ void add_back(int* x, int* totals) {
  int b = blockIdx.x, i = b * 4 + threadIdx.x;
  if (b > 0) x[i] += totals[b - 1];
}
