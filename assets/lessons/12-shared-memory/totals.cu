__global__ void add(float* out,
    const float* in) {
  __shared__ float total[32];
  int t = threadIdx.x;
  for (int k = 0; k < 4; k++)
    total[t] += in[k * 32 + t];
  out[t] = total[t];
}
