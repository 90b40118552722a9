// One warp adds up 32 numbers.
__global__ void warp_sum(int* out, int* in) {
  int x = in[threadIdx.x];
  for (int d = 16; d > 0; d /= 2)
    x += __shfl_down_sync(~0u, x, d);
  if (threadIdx.x == 0) *out = x;
}
