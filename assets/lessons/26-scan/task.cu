// Where does each item start, if they are
// laid end to end? One warp, 32 items at most.
__global__ void starts(int* out,
                       const int* size, int n) {
  int t = threadIdx.x;
  if (t >= n) return;
  int sum = 0;
  for (int k = 0; k < t; k++) sum += size[k];
  out[t] = sum;
}
