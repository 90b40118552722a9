__device__ float largest(float), total(float);
__global__ void softmax(float* out, float* in) {
  int i = blockIdx.x * 8 + threadIdx.x;
  float x = in[i];
  float e = expf(x - largest(x));
  out[i] = e / total(e);
}

// Every lane gets the row's largest, or its sum.
__device__ float largest(float x) {
  for (int d = 4; d > 0; d /= 2)
    x = fmaxf(x, __shfl_xor_sync(0xff, x, d));
  return x;
}
__device__ float total(float x) {
  for (int d = 4; d > 0; d /= 2)
    x += __shfl_xor_sync(0xff, x, d);
  return x;
}
