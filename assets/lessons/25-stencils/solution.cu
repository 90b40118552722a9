// Heat flows along a rod. Its ends stay as they are.
__global__ void heat(float* out,
                     const float* in, int n) {
  __shared__ float s[1 + 32 + 1];
  int t = threadIdx.x, i = blockIdx.x * 32 + t;
  if (i < n) s[1 + t] = in[i];
  if (t == 0 && i > 0) s[0] = in[i - 1];
  if (t == 31 && i < n - 1) s[33] = in[i + 1];
  __syncthreads();
  if (i >= n) return;
  bool end = i == 0 || i == n - 1;
  out[i] = end ? s[1 + t] : (s[t] + s[t + 2]) / 2;
}
