// Each block does 6 results, from 8 inputs.
__global__ void blur(int* out, const int* in) {
  __shared__ int tile[6 + 2];
  int t = threadIdx.x, first = blockIdx.x * 6;
  tile[t] = in[first + t];
  if (t < 2) tile[6 + t] = in[first + 6 + t];
  __syncthreads();
  out[first+t] = tile[t] + 3*tile[t+1] + tile[t+2];
}
