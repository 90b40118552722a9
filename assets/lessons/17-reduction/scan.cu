__global__ void scan(int* out, const int* in) {
  int t = threadIdx.x;
  int x = in[t];
  for (int d = 1; d < 32; d *= 2) {
    int left = __shfl_up_sync(~0u, x, d);
    if (t >= d) x += left;
  }
  out[t] = x;
}
