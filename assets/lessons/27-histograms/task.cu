// Counts marks from 0 to 39. Blocks have
// 32 threads, and the bins start at 0.
__global__ void count(int* bins,
    const int* in, int n) {
  int i = blockIdx.x*blockDim.x + threadIdx.x;
  for (; i < n; i += gridDim.x * blockDim.x)
    atomicAdd(&bins[in[i]], 1);
}
