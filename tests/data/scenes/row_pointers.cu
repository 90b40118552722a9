// Kernels whose buffers hold pointers.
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

struct Vector {
  int n;
  float* values;
};

__global__ void through_a_struct(const Vector* v) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < v->n) v->values[i] *= 2;
}

__global__ void lengths_only(Vector* vectors) { vectors[threadIdx.x].n += 1; }

__global__ void last_of_each(float* out, Vector* vectors) {
  out[threadIdx.x] = vectors[threadIdx.x].values[vectors[threadIdx.x].n - 1];
}
