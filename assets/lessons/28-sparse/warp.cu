__global__ void multiply(int* y,
    const int* start, const int* column,
    const int* value, const int* x) {
  int row = blockIdx.x, t = threadIdx.x;
  int sum = 0, end = start[row + 1];
  for (int k = start[row] + t; k < end; k += 32)
    sum += value[k] * x[column[k]];
  for (int d = 16; d > 0; d /= 2)
    sum += __shfl_down_sync(~0u, sum, d);
  if (t == 0) y[row] = sum;
}
