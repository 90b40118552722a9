__device__ float total(float);
__global__ void softmax(float* out, float* in) {
  int i = blockIdx.x * 8 + threadIdx.x;
  float e = expf(in[i]);
  out[i] = e / total(e);
}

__device__ float total(float x) {
  for (int d = 4; d > 0; d /= 2)
    x += __shfl_xor_sync(0xff, x, d);
  return x;
}
