// Each block reverses 64 floats.

__global__ void flip(
    float* out,
    const float* in) {
  int t = threadIdx.x;
  int g = blockIdx.x;
  __shared__ float tile[64];
  tile[t] = in[g * 64 + t];
  __syncthreads();
  out[g * 64 + t] = tile[63 - t];
}
