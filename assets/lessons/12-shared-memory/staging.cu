__global__ void direct(float* out,
    float* in) {
  int i = blockIdx.x * 256 + threadIdx.x;
  out[i] = 2 * in[i];
}

__global__ void staged(float* out,
    float* in) {
  __shared__ float tile[256];
  int i = blockIdx.x * 256 + threadIdx.x;
  tile[threadIdx.x] = in[i];
  __syncthreads();
  out[i] = 2 * tile[threadIdx.x];
}
