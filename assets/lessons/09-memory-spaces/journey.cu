__global__ void pairs(int* out, const int* in) {
  __shared__ int ours[6];
  int t = threadIdx.x;
  ours[t] = in[t];
  __syncthreads();  // Wait for the block.
  int sum = ours[t];
  sum += ours[5 - t];
  out[t] = sum;
}
