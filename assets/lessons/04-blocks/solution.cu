__global__ void grow(float* money, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  float x = money[i];
  for (int year = 0; year < 20; year++)
    x = x * 1.05f;
  money[i] = x;
}
