// Each block reverses its own 64 floats.
__global__ void flip(float* out, const float* in) {
  __shared__ float tile[64];
  int t = threadIdx.x;
  int first = blockIdx.x * 64;
  tile[t] = in[first + t];
  __syncthreads();
  out[first + t] = tile[63 - t];
}
