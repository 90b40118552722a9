__global__ void multiply(int* y,
    const int* start, const int* column,
    const int* value, const int* x) {
  int row = threadIdx.x;
  int sum = 0, end = start[row + 1];
  for (int k = start[row]; k < end; k++)
    sum += value[k] * x[column[k]];
  y[row] = sum;
}
