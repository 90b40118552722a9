// The grid takes one stretch, then the next.
__global__ void twice(int* out, const int* in, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  for (; i < n; i += gridDim.x * blockDim.x)
    out[i] = 2 * in[i];
}
