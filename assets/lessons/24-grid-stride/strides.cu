__global__ void twice(int* out,
    const int* in, int n) {
  int all = gridDim.x * blockDim.x;
  int i = blockIdx.x*blockDim.x + threadIdx.x;
  for (; i < n; i += all)
    out[i] = 2 * in[i];
}
