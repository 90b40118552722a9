// best starts at INT_MIN, the lowest int.
__global__ void largest(int* best, const int* in) {
  __shared__ int ours;
  int t = threadIdx.x;
  int x = in[blockIdx.x * blockDim.x + t];
  if (t == 0) ours = INT_MIN;
  __syncthreads();
  atomicMax(&ours, x);
  __syncthreads();
  if (t == 0) atomicMax(best, ours);
}
