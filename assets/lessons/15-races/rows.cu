__global__ void rows(int* out, const int* in,
                     bool again) {
  __shared__ int tile[128];
  int t = threadIdx.x;
  for (int row = 0; row < 4; row++) {
    tile[t] = in[row * 128 + t];
    __syncthreads();
    out[row * 128 + t] = tile[127 - t];
    if (again) __syncthreads();
  }
}
