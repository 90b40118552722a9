// Counts marks from 0 to 39. Blocks have
// 32 threads, and the bins start at 0.
__global__ void count(int* bins,
    const int* in, int n) {
  __shared__ int ours[40];
  for (int b = threadIdx.x; b < 40; b += 32)
    ours[b] = 0;
  __syncthreads();
  int i = blockIdx.x*blockDim.x + threadIdx.x;
  for (; i < n; i += gridDim.x * blockDim.x)
    atomicAdd(&ours[in[i]], 1);
  __syncthreads();
  for (int b = threadIdx.x; b < 40; b += 32)
    atomicAdd(&bins[b], ours[b]);
}
