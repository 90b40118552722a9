// Each kernel leans on one part of the chip, so that its time gives one figure of the preset.

__global__ void atomic_at(unsigned* bins, const int* where, int spacing, int lanes) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (threadIdx.x % 32 < lanes) atomicAdd(&bins[where[i] * spacing], 1u);
}

__global__ void atomic_in_order(float* sums, int mask) {
  atomicAdd(&sums[(blockIdx.x * blockDim.x + threadIdx.x) & mask], 1.0f);
}

__global__ void shared_atomic_at(unsigned* out, const int* where, int rounds) {
  __shared__ unsigned bins[256];
  bins[threadIdx.x] = 0;
  __syncthreads();
  int at = where[threadIdx.x];
  for (int r = 0; r < rounds; ++r) atomicAdd(&bins[at], r + threadIdx.x);
  __syncthreads();
  out[blockIdx.x * 256 + threadIdx.x] = bins[threadIdx.x];
}

__global__ void store_strided(float* out, int stride) { out[(blockIdx.x * blockDim.x + threadIdx.x) * stride] = 1; }

__global__ void store_wide(float4* out) { out[blockIdx.x * blockDim.x + threadIdx.x] = make_float4(1, 2, 3, 4); }

__global__ void store_again(float* out, int stride, int mask, int rounds) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  for (int r = 0; r < rounds; ++r) out[((i + r * 40960) * stride) & mask] = 1;
}

__global__ void load_again(float* out, const float* in, int stride, int step, int mask, int rounds) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  float sum = 0;
  for (int r = 0; r < rounds; ++r) sum += in[(i * stride + r * step) & mask];
  out[i] = sum;
}

__global__ void idle(int* out, int never) {
  if (threadIdx.x == never) out[0] = 1;
}

__global__ void tight_loop(unsigned* out, int rounds) {
  unsigned v = threadIdx.x;
#pragma unroll 1
  for (int r = 0; r < rounds; ++r) v = v * 5 + 1;
  out[blockIdx.x * blockDim.x + threadIdx.x] = v;
}

__global__ void barrier_loop(int* out, int rounds) {
  __shared__ int s[256];
  int v = threadIdx.x;
#pragma unroll 1
  for (int r = 0; r < rounds; ++r) {
    s[threadIdx.x] = v;
    __syncthreads();
    v += s[255 - threadIdx.x];
    __syncthreads();
  }
  out[blockIdx.x * 256 + threadIdx.x] = v;
}

__global__ void shuffle_loop(int* out, int rounds) {
  int v = threadIdx.x;
  for (int r = 0; r < rounds; ++r) v += __shfl_xor_sync(0xffffffff, v, r & 31);
  out[blockIdx.x * blockDim.x + threadIdx.x] = v;
}

__global__ void divide_loop(unsigned* out, int rounds) {
  unsigned v = 4000000000u - threadIdx.x, sum = 0;
  for (int r = 0; r < rounds; ++r) sum += v / (r + threadIdx.x + 1);
  out[blockIdx.x * blockDim.x + threadIdx.x] = sum;
}

__global__ void double_loop(double* out, int rounds) {
  double v = threadIdx.x;
  for (int r = 0; r < rounds; ++r) v = v * 0.999 + 0.25;
  out[blockIdx.x * blockDim.x + threadIdx.x] = v;
}

__global__ void sine_loop(float* out, int rounds) {
  float sum = 100;
  for (int r = 0; r < rounds; ++r) sum += sinf(0.01f * (r + threadIdx.x));
  out[blockIdx.x * blockDim.x + threadIdx.x] = sum;
}
