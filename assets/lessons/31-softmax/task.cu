// Takes each row's mean from the row, then
// halves it. A block of 32 threads has a row.
__global__ void centre(float* out, const float* in) {
  int i = blockIdx.x * 32 + threadIdx.x;
  float sum = in[i];
  for (int d = 16; d > 0; d /= 2)
    sum += __shfl_xor_sync(~0u, sum, d);
  out[i] = in[i];
  out[i] -= sum / 32;
  out[i] /= 2;
}
