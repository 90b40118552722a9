#include <hip/hip_runtime.h>

__global__ void scale(int* data, int by) {
  int first = blockIdx.x * blockDim.x;
  int i = first + threadIdx.x;
  data[i] *= by;
}
