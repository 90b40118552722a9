__global__ void rows(float* out, const float* in) {
  __shared__ float tile[256];
  int t = threadIdx.x;
  float sum = 0;
  for (int r = 0; r < 4; r++) {
    for (int k = 0; k < 8; k++)
      tile[32*k + t] = in[256*r + 32*k + t];
    __syncthreads();
    for (int k = 0; k < 8; k++) sum += tile[32*k + t];
    __syncthreads();
  }
  out[t] = sum;
}
