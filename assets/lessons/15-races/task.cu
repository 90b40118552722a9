// Each round adds the left neighbour's number.
__global__ void spread(int* out, const int* in) {
  __shared__ int s[128];
  int t = threadIdx.x;
  s[t] = in[t];
  for (int round = 0; round < 4; round++) {
    if (t > 0) {
      __syncthreads();
      s[t] += s[t - 1];
    }
  }
  out[t] = s[t];
}
