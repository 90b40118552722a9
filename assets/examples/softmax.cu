// Three passes in one kernel: the largest, the sum, the shares.
__global__ void softmax(float* out, const float* in) {
  float x = in[threadIdx.x], top = x;
  for (int d = 4; d > 0; d /= 2)
    top = fmaxf(top, __shfl_xor_sync(0xff, top, d));
  float e = expf(x - top), sum = e;
  for (int d = 4; d > 0; d /= 2)
    sum += __shfl_xor_sync(0xff, sum, d);
  out[threadIdx.x] = e / sum;
}
