__global__ void scan(float* out, float* in) {
  __shared__ float s[16];
  int t = threadIdx.x;
  s[t] = in[t];
  for (int d = 1; d < 16; d *= 2) {
    __syncthreads();
    int i = 2 * d * (t + 1) - 1;
    if (i < 16) s[i] += s[i - d];
  }
  for (int d = 4; d > 0; d /= 2) {
    __syncthreads();
    int i = 2 * d * (t + 1) - 1;
    if (i + d < 16) s[i + d] += s[i];
  }
  __syncthreads();
  out[t] = s[t];
}
