__global__ void reverse(int* out, const int* in) {
  __shared__ int tile[8];
  int t = threadIdx.x;
  tile[t] = in[t];
  __syncthreads();
  out[t] = tile[7 - t];
}
