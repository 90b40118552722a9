__global__ void count(int* bins,
    const int* in, int n) {
  __shared__ int ours[4];
  int t = threadIdx.x;
  if (t < 4) ours[t] = 0;
  __syncthreads();
  int i = blockIdx.x * blockDim.x + t;
  for (; i < n; i += gridDim.x * blockDim.x)
    atomicAdd(&ours[in[i]], 1);
  __syncthreads();
  if (t < 4) atomicAdd(&bins[t], ours[t]);
}
