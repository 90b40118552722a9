// Transposes a square matrix. Neighbouring threads read neighbouring numbers, but write a whole row apart.
__global__ void transpose(float* out, const float* in, int n) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x < n && y < n) out[x * n + y] = in[y * n + x];
}
