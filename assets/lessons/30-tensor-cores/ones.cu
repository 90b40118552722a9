#include <cuda_fp16.h>
__global__ void ones(float* total, int n) {
  NUMBER sum = 0.0f, one = 1.0f;
  for (int i = 0; i < n; i++)
    sum += one;
  *total = sum;
}
