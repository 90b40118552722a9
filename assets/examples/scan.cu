// Each round doubles the stretch that a place has summed.
__global__ void scan(int* out, const int* in) {
  __shared__ int s[16];
  int t = threadIdx.x;
  s[t] = in[t];
  for (int d = 1; d < 16; d *= 2) {
    __syncthreads();
    int left = t >= d ? s[t - d] : 0;
    __syncthreads();
    if (t >= d) s[t] += left;
  }
  out[t] = s[t];
}
