// A thread for each of n by n pixels.
__global__ void brighten(float* out,
    const float* in, int n) {
  int row = threadIdx.x;
  int column = blockIdx.x;
  int i = row * n + column;
  out[i] = in[i] + 20;
}
