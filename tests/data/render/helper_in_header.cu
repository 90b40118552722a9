#include "helper.h"
__global__ void twice(int* out) {
  out[threadIdx.x] = doubled(threadIdx.x);
}
