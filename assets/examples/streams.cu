// While one part is computed, the next is copied.
__global__ void polynomial(float* data) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  float x = data[i];
  data[i] = (3 * x + 2) * x + 1;
}
