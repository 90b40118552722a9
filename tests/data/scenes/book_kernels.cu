// Kernels as textbooks write them, each of which must run in bounds with no scene.
__global__ void saxpy(int n, float a, float* x, float* y) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) y[i] = a * x[i] + y[i];
}

__global__ void tiled_product(float* A, float* B, float* C, int Width) {
  __shared__ float a[16][16], b[16][16];
  int tx = threadIdx.x, ty = threadIdx.y, row = blockIdx.y * 16 + ty, col = blockIdx.x * 16 + tx;
  float sum = 0;
  for (int p = 0; p < Width / 16; ++p) {
    a[ty][tx] = A[row * Width + p * 16 + tx];
    b[ty][tx] = B[(p * 16 + ty) * Width + col];
    __syncthreads();
    for (int k = 0; k < 16; ++k) sum += a[ty][k] * b[k][tx];
    __syncthreads();
  }
  C[row * Width + col] = sum;
}

__global__ void transpose_by_strips(float* odata, const float* idata) {
  __shared__ float tile[32][33];
  int x = blockIdx.x * 32 + threadIdx.x, y = blockIdx.y * 32 + threadIdx.y, width = gridDim.x * 32;
  for (int j = 0; j < 32; j += 8) tile[threadIdx.y + j][threadIdx.x] = idata[(y + j) * width + x];
  __syncthreads();
  x = blockIdx.y * 32 + threadIdx.x;
  y = blockIdx.x * 32 + threadIdx.y;
  for (int j = 0; j < 32; j += 8) odata[(y + j) * width + x] = tile[threadIdx.x][threadIdx.y + j];
}

__global__ void copy_by_strips(float* out, const float* in, int n) {
  int x = blockIdx.x * 32 + threadIdx.x, y = blockIdx.y * 32 + threadIdx.y;
  for (int j = 0; j < 32; j += 8) out[(y + j) * n + x] = in[(y + j) * n + x];
}

__global__ void reduce_pairs(int* g_idata, int* g_odata) {
  extern __shared__ int part[];
  unsigned t = threadIdx.x, i = blockIdx.x * blockDim.x * 2 + t;
  part[t] = g_idata[i] + g_idata[i + blockDim.x];
  __syncthreads();
  for (unsigned s = blockDim.x / 2; s > 0; s >>= 1) {
    if (t < s) part[t] += part[t + s];
    __syncthreads();
  }
  if (t == 0) g_odata[blockIdx.x] = part[0];
}

__global__ void padded_stencil(float* out, const float* in) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  out[i] = in[i] + in[i + 1] + in[i + 2];
}

__global__ void matrix_times_vector(float* y, const float* m, const float* x, int n) {
  int row = blockIdx.x * blockDim.x + threadIdx.x;
  float sum = 0;
  for (int k = 0; k < n; ++k) sum += m[row * n + k] * x[k];
  y[row] = sum;
}

__global__ void histogram(unsigned* bins, const unsigned char* values, int size) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < size; i += blockDim.x * gridDim.x)
    atomicAdd(&bins[values[i]], 1);
}

__global__ void to_grey(unsigned char* out, unsigned char* in, int width, int height) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y, i = y * width + x;
  if (x < width && y < height) out[i] = (in[3 * i] + in[3 * i + 1] + in[3 * i + 2]) / 3;
}

struct Image {
  int width, height;
  float* pixels;
};
__global__ void brighten(Image image, float gain) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  image.pixels[y * image.width + x] *= gain;
}

__global__ void volume(int* cells, int nx, int ny, int nz) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  int z = blockIdx.z * blockDim.z + threadIdx.z;
  if (x < nx && y < ny && z < nz) cells[(z * ny + y) * nx + x] = z;
}

__global__ void off_by_one(float* out, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) out[i + 1] = i;
}
