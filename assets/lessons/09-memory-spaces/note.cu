__global__ void pass_note(int* out) {
  __shared__ int note;
  int b = blockIdx.x, t = threadIdx.x;
  if (t == 0) note = 10 * (b + 1);
  __syncthreads();  // Wait for the block.
  out[b * 8 + t] = note;
}
