// Each block reverses its own 64 floats.
__global__ void flip(float* out, const float* in) {
  int t = threadIdx.x;
  int first = blockIdx.x * 64;
  out[first + t] = in[first + 63 - t];
}
