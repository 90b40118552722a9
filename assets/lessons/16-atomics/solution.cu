// No number is negative, and best starts at 0.
__global__ void largest(int* best, const int* in) {
  __shared__ int ours;
  int t = threadIdx.x;
  int x = in[blockIdx.x * blockDim.x + t];
  if (t == 0) ours = 0;
  __syncthreads();
  atomicMax(&ours, x);
  __syncthreads();
  if (t == 0) atomicMax(best, ours);
}
