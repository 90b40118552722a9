__global__ void square(float* data) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  float x = data[i];
  data[i] = x * 3;  // Change this line.
}
