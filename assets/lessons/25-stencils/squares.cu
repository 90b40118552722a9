__global__ void blur(int* out, const int* in, int n) {
  __shared__ int tile[18][18];
  int x = threadIdx.x, y = threadIdx.y, side = blockDim.x;
  int left = blockIdx.x * side, top = blockIdx.y * side;
  for (int r = y; r < side + 2; r += side)
    for (int c = x; c < side + 2; c += side)
      tile[r][c] = in[(top + r) * (n + 2) + left + c];
  __syncthreads();
  int sum = 0;
  for (int k = 0; k < 9; k++)
    sum += tile[y + k / 3][x + k % 3];
  out[(top + y) * n + left + x] = sum;
}
