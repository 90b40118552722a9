// Each block finds the largest of 256 numbers.
__global__ void largest(int* out, const int* in) {
  __shared__ int s[256];
  int t = threadIdx.x;
  s[t] = in[blockIdx.x * 256 + t];
  __syncthreads();
  if (t == 0)
    for (int i = 1; i < 256; i++)
      s[0] = max(s[0], s[i]);
  if (t == 0) out[blockIdx.x] = s[0];
}
