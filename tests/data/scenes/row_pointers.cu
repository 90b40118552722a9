// Kernels that take a matrix as a pointer to each row.
__global__ void add_2d(float** c, const float* const* a, int n) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x < n && y < n) c[y][x] = a[y][x] + 1;
}

__global__ void row_sums(int* out, int** rows, int width) {
  const int row = blockIdx.x * blockDim.x + threadIdx.x;
  for (int k = 0; k < width; ++k) out[row] += rows[row][k];
}

__global__ void two_rows_each(int* out, int** rows) { out[threadIdx.x] = rows[2 * threadIdx.x + 1][0]; }

struct Matrix {
  double** rows;
  int n;
};

__global__ void in_a_struct(Matrix m) { m.rows[blockIdx.x][threadIdx.x] *= 2; }
