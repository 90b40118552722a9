// Adds 20 years of interest to each account.
__global__ void grow(float* money) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  float x = money[i];
  for (int year = 0; year < 20; year++)
    x = x * 1.05f;
  money[i] = x;
}
