__global__ void twice(float* a, float* b) {
  int i = threadIdx.x;
  float x = a[i];
  a[i] = x * 2;
  float y = b[i];
  b[i] = y * 2;
}
