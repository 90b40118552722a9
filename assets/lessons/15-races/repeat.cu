// Repeats the first n numbers to fill out.
__global__ void repeat(int* out, const int* in,
                       int n) {
  __shared__ int tile[128];
  int t = threadIdx.x;
  if (t < n) {
    tile[t] = in[t];
    __syncthreads();
  }
  out[t] = tile[t % n];
}
