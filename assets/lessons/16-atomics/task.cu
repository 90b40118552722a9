// best starts at INT_MIN, the lowest int.
__global__ void largest(int* best, const int* in) {
  int t = threadIdx.x;
  int x = in[blockIdx.x * blockDim.x + t];
  if (x > *best) *best = x;
}
