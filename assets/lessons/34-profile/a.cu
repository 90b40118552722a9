__global__ void work(float* out, const float* in) {
  __shared__ float s[256];
  int t = threadIdx.x, first = blockIdx.x * 256;
  s[t] = in[first + t % 32 * 8 + t / 32];
  __syncthreads();
  out[first + t] = s[t];
}
