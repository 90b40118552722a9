// Adds up each row of a 32 by 32 matrix.
__global__ void rows(float* sums,
    const float* m) {
  __shared__ float tile[32][32];
  int t = threadIdx.x;
  for (int row = 0; row < 32; row++)
    tile[row][t] += m[row * 32 + t];
  __syncthreads();
  float sum = 0;
  for (int k = 0; k < 32; k++)
    sum += tile[t][k];
  sums[t] = sum;
}
