__device__ float largest(float), total(float);
__global__ void find_top(float* top, float* in) {
  float x = largest(in[blockIdx.x * 8 + threadIdx.x]);
  if (threadIdx.x == 0) top[blockIdx.x] = x;
}
__global__ void raise(float* out, float* sum,
                      float* in, float* top) {
  int i = blockIdx.x * 8 + threadIdx.x;
  float e = expf(in[i] - top[blockIdx.x]);
  out[i] = e;
  e = total(e);
  if (threadIdx.x == 0) sum[blockIdx.x] = e;
}
__global__ void divide(float* out, float* sum) {
  out[blockIdx.x * 8 + threadIdx.x] /= sum[blockIdx.x];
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
