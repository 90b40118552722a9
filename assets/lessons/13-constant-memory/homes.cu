__constant__ float table[48];

__global__ void from_constant(float* out,
    const float* copy, int n) {
  int t = threadIdx.x, first = t % n;
  float sum = 0;
  for (int k = 0; k < 16; k++)
    sum += table[first + k];
  out[t] = sum;
}

__global__ void from_global(float* out,
    const float* copy, int n) {
  int t = threadIdx.x, first = t % n;
  float sum = 0;
  for (int k = 0; k < 16; k++)
    sum += copy[first + k];
  out[t] = sum;
}
