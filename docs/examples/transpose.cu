// Transposes a square matrix through a tile in shared memory, so that reads and writes both run along rows.
// Launch it with one block for each tile, 32 threads wide.
__global__ void transpose_tiled(float* out, const float* in, int n) {
  __shared__ float tile[32][33];
  int left = blockIdx.x * 32, top = blockIdx.y * 32;
  for (int row = threadIdx.y; row < 32; row += blockDim.y)
    tile[row][threadIdx.x] = in[(top + row) * n + left + threadIdx.x];
  __syncthreads();
  for (int row = threadIdx.y; row < 32; row += blockDim.y)
    out[(left + row) * n + top + threadIdx.x] = tile[threadIdx.x][row];
}
