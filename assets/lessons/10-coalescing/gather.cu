__global__ void gather(float* out,
    const float* in, int stride, int offset) {
  int i = blockIdx.x*blockDim.x + threadIdx.x;
  out[i] = in[i * stride + offset];
}
