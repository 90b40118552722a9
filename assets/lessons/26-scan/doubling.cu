__global__ void scan(float* out, float* in) {
  __shared__ float s[16];
  int t = threadIdx.x;
  s[t] = in[t];
  for (int d = 1; d < 16; d *= 2) {
    __syncthreads();
    float left = t >= d ? s[t - d] : 0;
    __syncthreads();
    if (t >= d) s[t] += left;
  }
  out[t] = s[t];
}
