// Each row of m, times itself backwards.
__global__ void sums(float* out, const float* m) {
  __shared__ float tile[32][33];
  int t = threadIdx.x;
  for (int k = 0; k < 32; k++)
    tile[k][t] = m[k * 32 + t];
  __syncthreads();
  float sum = 0;
  for (int k = 0; k < 32; k++)
    sum += tile[t][k] * tile[t][31 - k];
  out[t] = sum;
}
