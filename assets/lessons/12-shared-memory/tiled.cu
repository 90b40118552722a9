__global__ void transpose(float* out,
    const float* in, int n) {
  __shared__ float tile[32][COLUMNS];
  int x = threadIdx.x, y = threadIdx.y;
  int left = blockIdx.x * 32;
  int top = blockIdx.y * 32;
  tile[y][x] = in[(top+y)*n + left+x];
  __syncthreads();
  out[(left+y)*n + top+x] = tile[x][y];
}
