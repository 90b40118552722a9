// Each block finds the largest of 256 numbers.
__global__ void largest(int* out, const int* in) {
  __shared__ int s[256];
  int t = threadIdx.x;
  s[t] = in[blockIdx.x * 256 + t];
  for (int d = 128; d > 0; d /= 2) {
    __syncthreads();
    if (t < d) s[t] = max(s[t], s[t + d]);
  }
  if (t == 0) out[blockIdx.x] = s[0];
}
