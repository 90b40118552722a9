__global__ void by_fours(float* out,
    const float* in) {
  int n = blockDim.x;
  int i = blockIdx.x * 4 * n + threadIdx.x;
  float a = in[i], b = in[i + n];
  float c = in[i + 2 * n], d = in[i + 3 * n];
  out[i] = 2 * a;
  out[i + n] = 2 * b;
  out[i + 2 * n] = 2 * c;
  out[i + 3 * n] = 2 * d;
}
