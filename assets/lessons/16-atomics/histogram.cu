// Counts how often each value occurs.
__global__ void histogram(int* bins,
                          const int* in) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  atomicAdd(&bins[in[i]], 1);
}
