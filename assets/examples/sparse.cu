// A thread for each row. Only numbers other than 0 are stored.
__global__ void rows(int* y, const int* start, const int* column,
                     const int* value, const int* x) {
  int row = threadIdx.x, sum = 0;
  for (int k = start[row]; k < start[row + 1]; k++)
    sum += value[k] * x[column[k]];
  y[row] = sum;
}
