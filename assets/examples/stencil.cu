// A block needs its own 6 numbers, and one on each side.
__global__ void smooth(int* out, const int* in, int n) {
  __shared__ int tile[8];
  int t = threadIdx.x, first = blockIdx.x * 6;
  for (int k = t; k < 8; k += 6)
    tile[k] = in[(first + k - 1 + n) % n];
  __syncthreads();
  out[first + t] = tile[t] + 2 * tile[t + 1] + tile[t + 2];
}
