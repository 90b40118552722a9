__global__ void transpose(float* out, const float* in, int n) {
  __shared__ float tile[32][33];
  const int x = threadIdx.x, y = threadIdx.y, left = blockIdx.x * 32, top = blockIdx.y * 32;
  for (int r = 0; r < 32; r += 8) tile[y + r][x] = in[(top + y + r) * n + left + x];
  __syncthreads();
  for (int r = 0; r < 32; r += 8) out[(left + y + r) * n + top + x] = tile[x][y + r];
}
