__global__ void blur(int* out, const int* in) {
  int i = blockIdx.x*blockDim.x + threadIdx.x;
  out[i] = in[i] + 3 * in[i + 1] + in[i + 2];
}
