// Reverses one array with many blocks.
__global__ void across(int* out, int* copy,
                       const int* in, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  copy[i] = in[i];
  __syncthreads();
  out[i] = copy[n - 1 - i];
}
