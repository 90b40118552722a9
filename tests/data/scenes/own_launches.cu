// Right kernels whose launch shows only in their constants, their host code or their accesses.
const int kLength = 100000, kHalo = 2, kBlock = 24;
#define INDEX (blockIdx.x * blockDim.x + threadIdx.x)

__global__ void beyond_a_constant(const float* in, float* out) {
  for (int i = INDEX; i < kLength; i += gridDim.x * blockDim.x) atomicAdd(&out[blockIdx.x], in[i]);
}

__global__ void behind_a_halo(const int* in, int* out) {
  __shared__ int tile[kBlock + 2 * kHalo];
  const int t = threadIdx.x, i = INDEX;
  tile[t + kHalo] = in[i];
  if (t < kHalo) tile[t] = in[i - kHalo], tile[t + kHalo + kBlock] = in[i + kBlock];
  __syncthreads();
  out[i] = tile[t] + tile[t + 2 * kHalo];
}

__global__ void written_out(float* out, int n, float gain) {
  if (INDEX < n) out[INDEX] = gain * INDEX;
}

__global__ void masked(int* out, const int* in, const int* taps, int n, int m) {
  const int i = INDEX;
  int sum = 0;
  for (int k = 0; k < m; ++k) sum += i + k < n ? in[i + k] * taps[k] : 0;
  if (i < n) out[i] = sum;
}

__global__ void warp_for_each(float* sums, const float* in, int rows) {
  if (INDEX / 32 < rows) atomicAdd(&sums[INDEX / 32], in[INDEX]);
}

__global__ void flat_square(int* out, int n) {
  if (INDEX < n * n) out[INDEX] = INDEX / n;
}

__global__ void oblong_tile(int* out) {
  __shared__ int tile[4][65];
  tile[threadIdx.y][threadIdx.x] = threadIdx.x;
  __syncthreads();
  out[threadIdx.y * 64 + threadIdx.x] = tile[3 - threadIdx.y][63 - threadIdx.x];
}

__global__ void scatter(int* out, const int* where) { out[where[INDEX]] = INDEX; }

__global__ void count_letters(int* bins, const char* text) { atomicAdd(&bins[text[INDEX] - 'a'], 1); }

__constant__ float weights[3];
__global__ void constant_mask(float* out) { out[INDEX] = weights[INDEX % 3]; }

int main() {
  int *in = nullptr, *out = nullptr;
  behind_a_halo<<<kLength / kBlock, kBlock>>>(in + kHalo, out);
  written_out<<<2, 5>>>((float*)out, 9, 0.5f);
  masked<<<kLength / 256 + 1, 256>>>(out, in, in, kLength, 2 * kHalo + 1);
}
