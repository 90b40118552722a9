// More reductions, scans, histograms, stencils and irregular work.

__global__ void sum_coarsened(float* total, const float* in, int each) {
  __shared__ float part[256];
  int t = threadIdx.x;
  float sum = 0;
  for (int k = 0; k < each; ++k) sum += in[(blockIdx.x * each + k) * 256 + t];
  part[t] = sum;
  for (int gap = 128; gap > 0; gap /= 2) {
    __syncthreads();
    if (t < gap) part[t] += part[t + gap];
  }
  if (t == 0) atomicAdd(total, part[0]);
}

__global__ void sum_in_place(int* data) {
  int* mine = data + blockIdx.x * 2 * blockDim.x;
  for (int gap = 1; gap <= blockDim.x; gap *= 2) {
    if (threadIdx.x % gap == 0) mine[2 * threadIdx.x] += mine[2 * threadIdx.x + gap];
    __syncthreads();
  }
}

__global__ void sum_by_atomics(float* total, const float* in) {
  __shared__ float sum;
  if (threadIdx.x == 0) sum = 0;
  __syncthreads();
  atomicAdd(&sum, in[blockIdx.x * blockDim.x + threadIdx.x]);
  __syncthreads();
  if (threadIdx.x == 0) atomicAdd(total, sum);
}

__global__ void scan_up_and_down(int* data) {
  __shared__ int s[1024];
  int t = threadIdx.x;
  data += blockIdx.x * 1024;
  s[t] = data[t], s[t + 512] = data[t + 512];
  for (int gap = 1; gap <= 512; gap *= 2) {
    __syncthreads();
    int at = (t + 1) * 2 * gap - 1;
    if (at < 1024) s[at] += s[at - gap];
  }
  for (int gap = 256; gap > 0; gap /= 2) {
    __syncthreads();
    int at = (t + 1) * 2 * gap - 1;
    if (at + gap < 1024) s[at + gap] += s[at];
  }
  __syncthreads();
  data[t] = s[t], data[t + 512] = s[t + 512];
}

__global__ void weighted_bins(float* bins, const unsigned char* keys, const float* weights, int n) {
  __shared__ float mine[64];
  if (threadIdx.x < 64) mine[threadIdx.x] = 0;
  __syncthreads();
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) atomicAdd(&mine[keys[i]], weights[i]);
  __syncthreads();
  if (threadIdx.x < 64) atomicAdd(&bins[threadIdx.x], mine[threadIdx.x]);
}

// Each thread counts a run of neighbouring bytes.
__global__ void bins_by_runs(unsigned* bins, const unsigned char* keys, int each) {
  __shared__ unsigned mine[16];
  if (threadIdx.x < 16) mine[threadIdx.x] = 0;
  __syncthreads();
  int first = (blockIdx.x * blockDim.x + threadIdx.x) * each;
  for (int i = first; i < first + each; ++i) atomicAdd(&mine[keys[i] / 16], 1u);
  __syncthreads();
  if (threadIdx.x < 16) atomicAdd(&bins[threadIdx.x], mine[threadIdx.x]);
}

__constant__ float taps[33];

__global__ void filter_line(float* out, const float* in, int n, int radius) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  float sum = 0;
  for (int k = -radius; k <= radius; ++k)
    if (i + k >= 0 && i + k < n) sum += taps[k + radius] * in[i + k];
  out[i] = sum;
}

__global__ void blur_colours(uchar4* out, const uchar4* in, int n) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y, r = 0, g = 0, b = 0, count = 0;
  for (int v = y - 2; v <= y + 2; ++v)
    for (int u = x - 2; u <= x + 2; ++u)
      if (u >= 0 && u < n && v >= 0 && v < n) {
        uchar4 p = in[v * n + u];
        r += p.x, g += p.y, b += p.z, ++count;
      }
  out[y * n + x] = make_uchar4(r / count, g / count, b / count, 255);
}

__global__ void blur_texture(float* out, cudaTextureObject_t image, int n) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  float sum = 0;
  for (int dy = -1; dy <= 1; ++dy)
    for (int dx = -1; dx <= 1; ++dx) sum += tex2D<float>(image, x + dx + 0.5f, y + dy + 0.5f);
  out[y * n + x] = sum;
}

__global__ void column_sums(float* sums, const float* in, int width, int height) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  float sum = 0;
  for (int y = 0; y < height; ++y) sum += in[y * width + x];
  sums[x] = sum;
}

// A thread for each row.
__global__ void softmax_by_thread(float* out, const float* in, int width) {
  int row = blockIdx.x * blockDim.x + threadIdx.x;
  float top = -1e30f, sum = 0;
  for (int i = 0; i < width; ++i) top = fmaxf(top, in[row * width + i]);
  for (int i = 0; i < width; ++i) sum += expf(in[row * width + i] - top);
  for (int i = 0; i < width; ++i) out[row * width + i] = expf(in[row * width + i] - top) / sum;
}

__global__ void gelu(float* out, const float* in) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  float x = in[i] / 16;
  out[i] = 0.5f * x * (1 + tanhf(0.79788456f * (x + 0.044715f * x * x * x)));
}

__global__ void embed(float4* out, const float4* table, const int* tokens, int quads) {
  for (int i = threadIdx.x; i < quads; i += blockDim.x) out[blockIdx.x * quads + i] = table[tokens[blockIdx.x] * quads + i];
}

// Each vertex that has not been reached looks for a neighbour that has.
__global__ void pull_level(int* next, const int* levels, const int* edges, const int* degrees) {
  int v = blockIdx.x * blockDim.x + threadIdx.x;
  if (levels[v] < 2) return;
  for (int e = v * 16; e < v * 16 + degrees[v]; ++e)
    if (levels[edges[e]] == 0) {
      next[v] = 1;
      break;
    }
}

__global__ void relax_edges(int* best, const int* distance, const int* from, const int* to) {
  int e = blockIdx.x * blockDim.x + threadIdx.x;
  atomicMax(&best[to[e]], distance[from[e]] + 1);
}

__global__ void odd_even_sort(int* keys) {
  __shared__ int s[256];
  int t = threadIdx.x;
  keys += blockIdx.x * 256;
  s[t] = keys[t], s[t + 128] = keys[t + 128];
  for (int round = 0; round < 256; ++round) {
    __syncthreads();
    int at = 2 * t + round % 2;
    if (at < 255 && s[at] > s[at + 1]) {
      int larger = s[at];
      s[at] = s[at + 1], s[at + 1] = larger;
    }
  }
  __syncthreads();
  keys[t] = s[t], keys[t + 128] = s[t + 128];
}

// One step of a bitonic sort in global memory.
__global__ void bitonic_step(int* keys, int gap, int size) {
  int i = blockIdx.x * blockDim.x + threadIdx.x, other = i ^ gap;
  if (other < i) return;
  int mine = keys[i], theirs = keys[other];
  if ((mine > theirs) == ((i & size) == 0)) keys[i] = theirs, keys[other] = mine;
}

__global__ void mandelbrot(int* out, int n, int limit) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y, k = 0;
  float cr = 3.0f * x / n - 2, ci = 3.0f * y / n - 1.5f, r = 0, i = 0;
  for (; k < limit && fmaf(r, r, i * i) < 4; ++k) {
    float next = fmaf(r, r, fmaf(-i, i, cr));
    i = fmaf(2 * r, i, ci), r = next;
  }
  out[y * n + x] = k;
}

__global__ void forces(float* out, const float* x, const float* y, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  float sum = 0;
  for (int j = 0; j < n; ++j) {
    float dx = x[j] - x[i], dy = y[j] - y[i], square = dx * dx + dy * dy + 1;
    sum += 1 / (square * sqrtf(square));
  }
  out[i] = sum;
}

__global__ void integrate(double* out, int steps) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  double sum = 0, width = 1.0 / (steps * gridDim.x * blockDim.x);
  for (int k = 0; k < steps; ++k) {
    double x = (i * steps + k + 0.5) * width;
    sum += 4 / (1 + x * x);
  }
  out[i] = sum;
}

__global__ void median_of_nine(int* out, const int* in, int n) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y, v[9];
  for (int k = 0; k < 9; ++k) v[k] = in[(y + k / 3) * (n + 2) + x + k % 3];
  for (int a = 0; a < 5; ++a) {
    int least = a;
    for (int b = a + 1; b < 9; ++b)
      if (v[b] < v[least]) least = b;
    int old = v[a];
    v[a] = v[least], v[least] = old;
  }
  out[y * n + x] = v[4];
}

__global__ void by_cases(unsigned* out, const int* kinds, int rounds) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x, v = i;
  for (int r = 0; r < rounds; ++r) switch ((kinds[i] + r) % 4) {
      case 0: v = v * 3 + 1; break;
      case 1: v = v / (r + 1) + 7; break;
      case 2: v ^= v << 5, v += v >> 3; break;
      default: v = __popc(v) + v * v;
    }
  out[i] = v;
}

__global__ void power_modulo(unsigned long long* out, int modulus) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  unsigned long long result = 1, base = i + 2;
  for (unsigned e = i | 4096; e != 0; e /= 2, base = base * base % modulus)
    if (e % 2) result = result * base % modulus;
  out[i] = result;
}
