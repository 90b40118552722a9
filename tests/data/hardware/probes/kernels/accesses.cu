// Loads, stores, atomics and textures.

// Each lane starts `stride` elements after the last, and then moves on by `step`.
template <class T>
__device__ void read_shared(float* out, int rounds, int stride) {
  __shared__ T cells[2048];
  for (int i = threadIdx.x; i < 2048; i += blockDim.x) cells[i] = T{};
  __syncthreads();
  float sums[4] = {};
#pragma unroll 1
  for (int r = 0; r < rounds; ++r)
#pragma unroll
    for (int k = 0; k < 16; ++k) {
      T v = cells[threadIdx.x % 32 * stride + (r & 1) + 32 * k];
      for (int part = 0; part < sizeof(T) / 4; ++part) sums[(k + part) % 4] += ((float*)&v)[part];
    }
  out[threadIdx.x] = sums[0] + sums[1] + sums[2] + sums[3];
}
__global__ void read_shared_4(float* out, int rounds, int stride) { read_shared<float>(out, rounds, stride); }
__global__ void read_shared_8(float* out, int rounds, int stride) { read_shared<float2>(out, rounds, stride); }
__global__ void read_shared_16(float* out, int rounds, int stride) { read_shared<float4>(out, rounds, stride); }

template <class T>
__device__ void read_cached(float* out, int rounds, int stride) {
  const T* cells = (const T*)(out + 1024) + threadIdx.x % 32 * stride;
  float sums[4] = {};
#pragma unroll 1
  for (int r = 0; r < rounds; ++r)
#pragma unroll
    for (int k = 0; k < 16; ++k) {
      T v = cells[(r & 1) * 32 + 64 * k];
      for (int part = 0; part < sizeof(T) / 4; ++part) sums[(k + part) % 4] += ((float*)&v)[part];
    }
  out[threadIdx.x] = sums[0] + sums[1] + sums[2] + sums[3];
}
__global__ void read_cached_4(float* out, int rounds, int stride) { read_cached<float>(out, rounds, stride); }
__global__ void read_cached_16(float* out, int rounds, int stride) { read_cached<float4>(out, rounds, stride); }

__global__ void write_shared(float* out, int rounds, int stride) {
  __shared__ float cells[2048];
#pragma unroll 1
  for (int r = 0; r < rounds; ++r)
#pragma unroll
    for (int k = 0; k < 16; ++k) ((volatile float*)cells)[threadIdx.x % 32 * stride + 32 * k] = 1;
  __syncthreads();
  out[threadIdx.x] = cells[0];
}

// Each load needs the one before it. Threads lie `stride` apart, and each hop goes `step` further.
__global__ void hop(int* out, const int* zeros, int stride, int step, int mask, int rounds) {
  int i = blockIdx.x * blockDim.x + threadIdx.x, at = i * stride & mask;
#pragma unroll 1
  for (int r = 0; r < rounds; ++r) at = (at + step + zeros[at]) & mask;
  out[i] = at;
}

__global__ void read_strided(float* out, const float* in, int stride) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  out[i] = in[i * stride];
}

// Each thread writes a run of its own, one number at a time.
__global__ void write_runs(float* out, int length) {
  float* mine = out + (blockIdx.x * blockDim.x + threadIdx.x) * length;
#pragma unroll 1
  for (int k = 0; k < length; ++k) mine[k] = k;
}

__global__ void write_same(volatile float* out, int rounds, int stride) {
  for (int r = 0; r < rounds; ++r) out[(blockIdx.x * blockDim.x + threadIdx.x) * stride] = r;
}

// Each load follows a store to its own address.
__global__ void write_then_read(int* out, int rounds, int zero) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
#pragma unroll 1
  for (int r = 0; r < rounds; ++r) out[i] = out[i + zero * r] + 1;
}

__global__ void local_array(int* out, int rounds, int stride) {
  int cells[32], i = blockIdx.x * blockDim.x + threadIdx.x;
  for (int k = 0; k < 32; ++k) cells[k] = k;
#pragma unroll 1
  for (int r = 0; r < rounds; ++r) cells[(r + i * stride) % 32] += r;
  out[i] = cells[rounds % 32];
}

template <class T>
__device__ void add_shared(T* out, int rounds, int bins, T amount) {
  __shared__ T cells[1024];
  cells[threadIdx.x] = 0;
  __syncthreads();
#pragma unroll 1
  for (int r = 0; r < rounds; ++r) atomicAdd(&cells[threadIdx.x & (bins - 1)], amount);
  __syncthreads();
  out[threadIdx.x] = cells[threadIdx.x];
}
__global__ void add_shared_float(float* out, int rounds, int bins) { add_shared(out, rounds, bins, 1.0f); }
__global__ void add_shared_double(double* out, int rounds, int bins) { add_shared(out, rounds, bins, 1.0); }
__global__ void add_shared_one(int* out, int rounds, int bins) { add_shared(out, rounds, bins, 1); }
__global__ void add_shared_int(int* out, int rounds, int bins) { add_shared(out, rounds, bins, rounds); }

// Each block has `bins` of its own, `apart` after those of the last.
template <class T>
__device__ void add_global(T* out, int rounds, int bins, int apart) {
#pragma unroll 1
  for (int r = 0; r < rounds; ++r) atomicAdd(&out[blockIdx.x * apart + (threadIdx.x + r) % bins], T(1));
}
__global__ void add_global_int(int* out, int rounds, int bins, int apart) { add_global(out, rounds, bins, apart); }
__global__ void add_global_float(float* out, int rounds, int bins, int apart) { add_global(out, rounds, bins, apart); }

// The same, where each atomic waits for the one before.
__global__ void take_tickets(int* out, int rounds, int bins, int apart) {
  int at = blockIdx.x * apart + threadIdx.x % bins;
#pragma unroll 1
  for (int r = 0; r < rounds; ++r) at += atomicAdd(&out[at], 1) >> 30;
  if (at < 0) out[0] = 0;
}

__global__ void texture_chain(float* out, cudaTextureObject_t image, int rounds) {
  float v = 0;
#pragma unroll 1
  for (int r = 0; r < rounds; ++r) v = tex2D<float>(image, v + threadIdx.x % 8, threadIdx.x / 8);
  out[threadIdx.x] = v;
}

__global__ void texture_stream(float* out, cudaTextureObject_t image, int rounds, int stride) {
  float sum = 0;
#pragma unroll 8
  for (int r = 0; r < rounds; ++r) sum += tex2D<float>(image, threadIdx.x % 32 * stride + 0.25f, (r & 15) + 0.25f);
  out[threadIdx.x] = sum;
}

__constant__ int table[4096];

__global__ void constant_hops(int* out, int rounds, int stride) {
  int at = 0;
#pragma unroll 1
  for (int r = 0; r < rounds; ++r) at = (at + stride + table[at]) & 4095;
  out[threadIdx.x] = at;
}

__global__ void constant_stream(int* out, int rounds, int stride) {
  int sum = 0;
#pragma unroll 8
  for (int r = 0; r < rounds; ++r) sum += table[(r & 127) + (threadIdx.x & 3) * stride];
  out[threadIdx.x] = sum;
}
