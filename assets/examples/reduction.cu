// Each block adds up 128 numbers.
__global__ void sum(int* out,
                    const int* in) {
  __shared__ int part[4];
  int t = threadIdx.x;
  int x = in[blockIdx.x * 128 + t];
  for (int d = 16; d > 0; d /= 2)
    x += __shfl_down_sync(~0u, x, d);
  if (t % 32 == 0) part[t / 32] = x;
  __syncthreads();
  if (t == 0)
    out[blockIdx.x] = part[0]
        + part[1] + part[2] + part[3];
}
