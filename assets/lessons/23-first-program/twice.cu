__global__ void twice(int* x, int n) {
  int i = blockIdx.x*blockDim.x + threadIdx.x;
  if (i < n) x[i] *= 2;
}
