__global__ void by_ones(float* out,
    const float* in) {
  int i = blockIdx.x*blockDim.x + threadIdx.x;
  out[i] = 2 * in[i];
}
