// Adds up each shop's sales over the days.
__global__ void add_up(float* total,
    const float* sales, int days, int shops) {
  int shop = threadIdx.x;
  total[shop] = 0;
  for (int day = 0; day < days; day++)
    total[shop] += sales[day * shops + shop];
}
