// Each round adds the left neighbour's number.
__global__ void spread(int* out, const int* in) {
  __shared__ int s[128];
  int t = threadIdx.x;
  s[t] = in[t];
  for (int round = 0; round < 4; round++) {
    __syncthreads();
    int left = t > 0 ? s[t - 1] : 0;
    __syncthreads();
    s[t] += left;
  }
  out[t] = s[t];
}
