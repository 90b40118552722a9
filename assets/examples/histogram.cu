// Each block counts into bins of its own first.
__global__ void count(int* bins, const int* in) {
  __shared__ int ours[4];
  int t = threadIdx.x;
  if (t < 4) ours[t] = 0;
  __syncthreads();
  atomicAdd(&ours[in[blockIdx.x * blockDim.x + t]], 1);
  __syncthreads();
  if (t < 4) atomicAdd(&bins[t], ours[t]);
}
