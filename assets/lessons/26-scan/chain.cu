__global__ void scan(float* out, float* in) {
  __shared__ float s[16];
  int t = threadIdx.x;
  s[t] = in[t];
  __syncthreads();
  if (t == 0)
    for (int i = 1; i < 16; i++)
      s[i] += s[i - 1];
  __syncthreads();
  out[t] = s[t];
}
