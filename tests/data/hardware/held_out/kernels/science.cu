// Sparse products, a transform, a solver and a sum over atoms.

__global__ void ell_product(float* y, const int* columns, const float* values, const float* x, int rows, int each) {
  int row = blockIdx.x * blockDim.x + threadIdx.x;
  if (row >= rows) return;
  float sum = 0;
  for (int k = 0; k < each; ++k) sum += values[k * rows + row] * x[columns[k * rows + row]];
  y[row] = sum;
}

__global__ void coo_product(float* y, const int* rows, const int* columns, const float* values, const float* x, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) atomicAdd(&y[rows[i]], values[i] * x[columns[i]]);
}

// The power spectrum of 512 points for each block of 256 threads, raised so that no result is near zero.
__global__ void fourier_block(float* power, const float2* in) {
  __shared__ float2 s[512];
  int t = threadIdx.x;
  for (int i = t; i < 512; i += 256) s[__brev(i) >> 23] = in[blockIdx.x * 512 + i];
  for (int half = 1; half < 512; half *= 2) {
    __syncthreads();
    int k = t & (half - 1), at = 2 * (t - k) + k;
    float sine, cosine;
    __sincosf(-3.14159265f * k / half, &sine, &cosine);
    float2 a = s[at], b = s[at + half], turned = {b.x * cosine - b.y * sine, b.x * sine + b.y * cosine};
    s[at] = {a.x + turned.x, a.y + turned.y}, s[at + half] = {a.x - turned.x, a.y - turned.y};
  }
  __syncthreads();
  for (int i = t; i < 512; i += 256) power[blockIdx.x * 512 + i] = 1000.5f + s[i].x * s[i].x + s[i].y * s[i].y;
}

// Parallel cyclic reduction: a block solves one tridiagonal system of 256 rows.
__global__ void tridiagonal(double* x, const double* right) {
  __shared__ double a[256], b[256], c[256], d[256];
  int t = threadIdx.x;
  a[t] = t > 0 ? -1 : 0, b[t] = 4, c[t] = t < 255 ? -1 : 0, d[t] = right[blockIdx.x * 256 + t];
  for (int gap = 1; gap < 256; gap *= 2) {
    __syncthreads();
    int up = max(t - gap, 0), down = min(t + gap, 255);
    double p = a[t] / b[up], q = c[t] / b[down];
    double na = -p * a[up], nb = b[t] - p * c[up] - q * a[down], nc = -q * c[down], nd = d[t] - p * d[up] - q * d[down];
    __syncthreads();
    a[t] = na, b[t] = nb, c[t] = nc, d[t] = nd;
  }
  x[blockIdx.x * 256 + t] = d[t] / b[t];
}

__constant__ float atoms[4 * 256];

// Each thread sums the potential at four points of a row.
__global__ void coulomb_grid(float* energy, int n, float spacing, int count) {
  int i = blockIdx.x * blockDim.x * 4 + threadIdx.x, j = blockIdx.y * blockDim.y + threadIdx.y;
  float sums[4] = {};
  for (int a = 0; a < 4 * count; a += 4) {
    float dy = j * spacing - atoms[a + 1], dz = atoms[a + 2] + 1, rest = dy * dy + dz * dz;
    for (int p = 0; p < 4; ++p) {
      float dx = (i + p * blockDim.x) * spacing - atoms[a];
      sums[p] += atoms[a + 3] * rsqrtf(dx * dx + rest);
    }
  }
  for (int p = 0; p < 4; ++p) energy[j * n + i + p * blockDim.x] += sums[p];
}
