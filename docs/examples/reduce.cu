// Two ways for a block of 64 threads to add up its numbers.
__global__ void divergent(int* total, const int* in) {
  __shared__ int part[64];
  int t = threadIdx.x;
  part[t] = in[blockIdx.x * 64 + t];
  for (int step = 1; step < 64; step *= 2) {
    __syncthreads();
    if (t % (2 * step) == 0) part[t] += part[t + step];
  }
  if (t == 0) atomicAdd(total, part[0]);
}

__global__ void shuffled(int* total, const int* in) {
  int x = in[blockIdx.x * 64 + threadIdx.x];
  for (int step = 16; step > 0; step /= 2) x += __shfl_down_sync(0xffffffff, x, step);
  if (threadIdx.x % 32 == 0) atomicAdd(total, x);
}
