__global__ void reverse(int* out, const int* in,
                        bool wait) {
  __shared__ int tile[256];
  int t = threadIdx.x;
  tile[t] = in[t];
  if (wait) __syncthreads();
  out[t] = tile[255 - t];
}
