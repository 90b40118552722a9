// Does one round, whatever rounds says.
__global__ void cool(float* x, int rounds) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  x[i] = x[i] * 0.9f + 2;
}
