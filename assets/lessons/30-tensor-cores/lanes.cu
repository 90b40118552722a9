#include <cuda_fp16.h>
__global__ void product(float* c,
    const half* a, const half* b) {
  for (int i = threadIdx.x; i < 256; i += 32) {
    float sum = 0;
    for (int k = 0; k < 16; k++)
      sum += float(a[i / 16 * 16 + k]) * float(b[k * 16 + i % 16]);
    c[i] = sum;
  }
}
