__global__ void work(float* out, const float* in) {
  __shared__ float s[256];
  int t = threadIdx.x, first = blockIdx.x * 256;
  s[t] = in[first + t];
  __syncthreads();
  float sum = 0, last = s[t];
  for (float k = 0; k < last; k++)
    sum += k;
  out[first + t] = sum;
}
