__global__ void count(int* bins,
    const int* in, int n) {
  int i = blockIdx.x*blockDim.x + threadIdx.x;
  for (; i < n; i += gridDim.x * blockDim.x)
    atomicAdd(&bins[in[i]], 1);
}
