__global__ void sum(float* out, float* in) {
  __shared__ float s[256];
  int t = threadIdx.x;
  s[t] = in[t];
  for (int d = 1; d < 256; d *= 2) {
    __syncthreads();
    int i = 2 * d * t;
    if (i < 256) s[i] += s[i + d];
  }
  if (t == 0) *out = s[0];
}
