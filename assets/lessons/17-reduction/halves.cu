__global__ void sum(float* out, float* in) {
  __shared__ float s[256];
  int t = threadIdx.x;
  s[t] = in[t];
  for (int d = 128; d > 0; d /= 2) {
    __syncthreads();
    if (t < d)
      s[t] += s[t + d];
  }
  if (t == 0) *out = s[0];
}
