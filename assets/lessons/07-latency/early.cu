__global__ void twice(float* a, float* b) {
  int i = threadIdx.x;
  float x = a[i];
  float y = b[i];
  a[i] = x * 2;
  b[i] = y * 2;
}
