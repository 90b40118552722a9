// Try a stride of 1, 2 and 8.
__global__ void gather(float* out,
    const float* in, int stride) {
  int i = blockIdx.x * blockDim.x
        + threadIdx.x;
  out[i] = in[i * stride];
}
