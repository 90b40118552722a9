// Each thread triples one number.
__global__ void triple(float* data) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  float x = data[i];
  data[i] = x * 3;
}
