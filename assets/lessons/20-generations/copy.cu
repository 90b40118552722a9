__global__ void copy(float* out, const float* in,
                     int offset) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  out[i] = in[i + offset];
}
