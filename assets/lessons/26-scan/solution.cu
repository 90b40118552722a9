// Where does each item start, if they are
// laid end to end? One warp, 32 items at most.
__global__ void starts(int* out,
                       const int* size, int n) {
  int t = threadIdx.x;
  int own = t < n ? size[t] : 0;
  int x = own;
  for (int d = 1; d < 32; d *= 2) {
    int left = __shfl_up_sync(~0u, x, d);
    if (t >= d) x += left;
  }
  if (t < n) out[t] = x - own;
}
