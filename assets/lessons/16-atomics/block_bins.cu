__global__ void histogram(int* bins,
                          const int* in) {
  __shared__ int ours[8];
  int t = threadIdx.x;
  int i = blockIdx.x * blockDim.x + t;
  if (t < 8) ours[t] = 0;
  __syncthreads();
  atomicAdd(&ours[in[i]], 1);
  __syncthreads();
  if (t < 8) atomicAdd(&bins[t], ours[t]);
}
