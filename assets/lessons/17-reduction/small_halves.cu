__global__ void sum(float* out, float* in) {
  __shared__ float s[16];
  int t = threadIdx.x;
  s[t] = in[t];
  for (int d = 8; d > 0; d /= 2) {
    __syncthreads();
    if (t < d)
      s[t] += s[t + d];
  }
  if (t == 0) *out = s[0];
}
