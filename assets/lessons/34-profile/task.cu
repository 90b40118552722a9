// Each row of m, times itself backwards.
__global__ void sums(float* out, const float* m) {
  __shared__ float tile[32][32];
  int t = threadIdx.x;
  for (int k = 0; k < 32; k++)
    tile[t][k] = m[t * 32 + k];
  __syncthreads();
  float sum = 0;
  for (int k = 0; k < 32; k++)
    sum += tile[t][k] * tile[t][31 - k];
  out[t] = sum;
}
