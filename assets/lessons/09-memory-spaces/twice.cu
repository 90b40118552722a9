__global__ void twice(float* out,
    const float* in) {
  int t = threadIdx.x;
  float x = in[t];
  out[t] = x;
  float y = in[31 - t];
  out[t + 32] = x * y;
}
