// Each thread sums the squares of 8 numbers.
__global__ void total(float* out, float* in) {
  int i = threadIdx.x;
  float sum = 0;
  for (int k = 0; k < 8; k++) {
    float x = in[k * blockDim.x + i];
    sum = sum + x * x;
  }
  out[i] = sum;
}
