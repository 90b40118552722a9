__global__ void transpose(float* out,
    const float* in, int n) {
  int x = blockIdx.x * 4 + threadIdx.x;
  int y = blockIdx.y * 4 + threadIdx.y;
  out[x * n + y] = in[y * n + x];
}
