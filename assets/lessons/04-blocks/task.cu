__global__ void grow(float* money, int n) {
  int i = blockIdx.x * 64 + threadIdx.x;
  float x = money[i];
  for (int year = 0; year < 20; year++)
    x = x * 1.05f;
  money[i] = x;
}
