__global__ void sum(float* out, float* in) {
  __shared__ float s[8];
  int t = threadIdx.x;
  float x = in[t];
  for (int d = 16; d > 0; d /= 2)
    x += __shfl_down_sync(~0u, x, d);
  if (t % 32 == 0) s[t / 32] = x;
  __syncthreads();
  if (t > 0) return;
  for (int w = 1; w < 8; w++) x += s[w];
  *out = x;
}
