__global__ void transpose(float* out,
    const float* in, int n) {
  __shared__ float tile[4][4];
  int x = threadIdx.x, y = threadIdx.y;
  int left = blockIdx.x * 4;
  int top = blockIdx.y * 4;
  tile[y][x] = in[(top+y)*n + left+x];
  __syncthreads();
  out[(left+y)*n + top+x] = tile[x][y];
}
