__global__ void blur(int* out, const int* in) {
  __shared__ int tile[6 + 2];
  int t = threadIdx.x, first = blockIdx.x * 6;
  tile[t] = in[first + t];
  __syncthreads();
  out[first+t] = tile[t] + 3*tile[t+1] + tile[t+2];
}
