#include <cuda_fp16.h>
__global__ void through(float* out,
                        const float* in) {
  half small = in[threadIdx.x];
  out[threadIdx.x] = small;
}
