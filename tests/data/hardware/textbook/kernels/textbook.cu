// The kernels that courses set.

__global__ void stencil_1d(float* out, const float* in) {
  __shared__ float tile[256 + 6];
  int t = threadIdx.x, i = blockIdx.x * 256 + t;
  tile[t + 3] = in[i + 3];
  if (t < 3) {
    tile[t] = in[i];
    tile[t + 259] = in[i + 259];
  }
  __syncthreads();
  float sum = 0;
  for (int k = 0; k < 7; ++k) sum += tile[t + k];
  out[i] = sum;
}

__global__ void convolve(float* out, const float* in, const float* weights, int n, int radius) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  float sum = 0;
  for (int dy = -radius; dy <= radius; ++dy)
    for (int dx = -radius; dx <= radius; ++dx)
      if (x + dx >= 0 && x + dx < n && y + dy >= 0 && y + dy < n)
        sum += in[(y + dy) * n + x + dx] * weights[(dy + radius) * (2 * radius + 1) + dx + radius];
  out[y * n + x] = sum;
}

__global__ void escape_time(int* out, int n, int limit) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  int cr = (x - 3 * n / 4) * 12288 / n, ci = (y - n / 2) * 12288 / n, r = 0, i = 0, k = 0;
  for (; k < limit && r * r + i * i < 4 << 24; ++k) {
    int next = ((r * r - i * i) >> 12) + cr;
    i = ((r * i) >> 11) + ci;
    r = next;
  }
  out[y * n + x] = k;
}

__global__ void scan_block(int* data) {
  __shared__ int s[256];
  int t = threadIdx.x;
  s[t] = data[blockIdx.x * 256 + t];
  for (int gap = 1; gap < blockDim.x; gap *= 2) {
    __syncthreads();
    int left = t >= gap ? s[t - gap] : 0;
    __syncthreads();
    s[t] += left;
  }
  data[blockIdx.x * 256 + t] = s[t];
}

__global__ void dot(int* total, const int* a, const int* b, int n) {
  int sum = 0;
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) sum += a[i] * b[i];
  for (int gap = 16; gap > 0; gap /= 2) sum += __shfl_down_sync(0xffffffff, sum, gap);
  if (threadIdx.x % 32 == 0) atomicAdd(total, sum);
}

__global__ void matvec(float* y, const float* a, const float* x, int n, int row_step, int column_step) {
  int row = blockIdx.x * blockDim.x + threadIdx.x;
  float sum = 0;
  for (int k = 0; k < n; ++k) sum += a[row * row_step + k * column_step] * x[k];
  y[row] = sum;
}

__global__ void sparse_rows(float* y, const float* values, const int* columns, const int* lengths, const float* x) {
  int row = blockIdx.x * blockDim.x + threadIdx.x;
  float sum = 0;
  for (int k = row * 16; k < row * 16 + lengths[row]; ++k) sum += values[k] * x[columns[k]];
  y[row] = sum;
}

__global__ void matmul_registers(float* c, const float* a, const float* b, int n) {
  __shared__ float ta[64][16], tb[16][64];
  int tx = threadIdx.x, ty = threadIdx.y;
  float sum[4][4] = {};
  for (int base = 0; base < n; base += 16) {
    for (int r = 0; r < 4; ++r) {
      ta[ty + 16 * r][tx] = a[(blockIdx.y * 64 + ty + 16 * r) * n + base + tx];
      tb[ty][tx + 16 * r] = b[(base + ty) * n + blockIdx.x * 64 + tx + 16 * r];
    }
    __syncthreads();
    for (int k = 0; k < 16; ++k)
      for (int i = 0; i < 4; ++i)
        for (int j = 0; j < 4; ++j) sum[i][j] += ta[ty + 16 * i][k] * tb[k][tx + 16 * j];
    __syncthreads();
  }
  for (int i = 0; i < 4; ++i)
    for (int j = 0; j < 4; ++j) c[(blockIdx.y * 64 + ty + 16 * i) * n + blockIdx.x * 64 + tx + 16 * j] = sum[i][j];
}

__global__ void option_price(float* out, const float* spot, const float* years) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  float s = spot[i] + 50, t = years[i] + 1, root = 0.3f * sqrtf(t);
  float d = (logf(s / 40) + 0.065f * t) / root;
  out[i] = s * (1 + erff(d * 0.70710678f)) / 2 - 20 * expf(-0.02f * t) * (1 + erff((d - root) * 0.70710678f));
}

__global__ void binary_search(int* found, const int* sorted, const int* keys, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x, key = keys[i], low = 0, high = n;
  while (low < high) {
    int middle = (low + high) / 2;
    if (sorted[middle] < key) low = middle + 1;
    else high = middle;
  }
  found[i] = low;
}

__global__ void to_grey(unsigned char* grey, const unsigned char* rgb) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  grey[i] = (77 * rgb[3 * i] + 150 * rgb[3 * i + 1] + 29 * rgb[3 * i + 2]) >> 8;
}

__global__ void darts(int* hits, int throws) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x, state = i * 2654435761u + 1;
  int inside = 0;
  for (int k = 0; k < throws; ++k) {
    state ^= state << 13, state ^= state >> 17, state ^= state << 5;
    float x = (state & 1023) / 1024.0f, y = (state >> 22) / 1024.0f;
    inside += x * x + y * y < 1;
  }
  hits[i] = inside;
}

__global__ void is_prime(int* out) {
  int i = blockIdx.x * blockDim.x + threadIdx.x, n = 2 * i + 3, prime = 1;
  for (int d = 3; d * d <= n; d += 2)
    if (n % d == 0) {
      prime = 0;
      break;
    }
  out[i] = prime;
}

__global__ void insertion_sort(int* data) {
  int mine[12], base = (blockIdx.x * blockDim.x + threadIdx.x) * 12;
  for (int k = 0; k < 12; ++k) {
    int v = data[base + k], at = k;
    for (; at > 0 && mine[at - 1] > v; --at) mine[at] = mine[at - 1];
    mine[at] = v;
  }
  for (int k = 0; k < 12; ++k) data[base + k] = mine[k];
}

__global__ void normalise_rows(float* out, const float* in, int width) {
  __shared__ float part[128];
  float squares = 0;
  for (int k = threadIdx.x; k < width; k += 128) squares += in[blockIdx.x * width + k] * in[blockIdx.x * width + k];
  part[threadIdx.x] = squares;
  for (int half = 64; half > 0; half /= 2) {
    __syncthreads();
    if (threadIdx.x < half) part[threadIdx.x] += part[threadIdx.x + half];
  }
  __syncthreads();
  for (int k = threadIdx.x; k < width; k += 128) out[blockIdx.x * width + k] = in[blockIdx.x * width + k] / sqrtf(part[0]);
}

__global__ void nearest_centre(int* label, const float2* points, const float2* centres, int count) {
  int i = blockIdx.x * blockDim.x + threadIdx.x, best = 0;
  float2 p = points[i];
  float least = 1e30f;
  for (int k = 0; k < count; ++k) {
    float dx = p.x - centres[k].x, dy = p.y - centres[k].y, d = dx * dx + dy * dy;
    if (d < least) least = d, best = k;
  }
  label[i] = best;
}

__global__ void jacobi_3d(double* out, const double* in, int n) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y, z = blockIdx.z;
  if (x < 1 || y < 1 || z < 1 || x > n - 2 || y > n - 2 || z > n - 2) return;
  int i = (z * n + y) * n + x;
  out[i] = in[i - 1] + in[i + 1] + in[i - n] + in[i + n] + in[i - n * n] + in[i + n * n] - 6 * in[i];
}

__global__ void running_total(float* data, int n) {
  float* row = data + (blockIdx.x * blockDim.x + threadIdx.x) * n;
  for (int k = 1; k < n; ++k) row[k] += row[k - 1];
}
