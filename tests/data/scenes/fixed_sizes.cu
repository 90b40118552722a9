// Kernels that suit only one launch, though nothing declares it.
#include <cooperative_groups.h>

__global__ void warp_for_each_row(float* out, const float* in, int width) {
  float total = 0;
  for (int k = threadIdx.x; k < width; k += 32) total += in[blockIdx.x * width + k];
  for (int gap = 16; gap > 0; gap /= 2) total += __shfl_xor_sync(0xffffffff, total, gap);
  for (int k = threadIdx.x; k < width; k += 32) out[blockIdx.x * width + k] = total;
}

__global__ void baked_in_size(float* out) { out[blockIdx.x * 512 + threadIdx.x] = 1; }

__global__ void odd_tile(int* out) {
  __shared__ int tile[100];
  tile[threadIdx.x] = threadIdx.x;
  __syncthreads();
  out[threadIdx.x] = tile[99 - threadIdx.x];
}

__global__ void ranked(int* out) { out[cooperative_groups::this_thread_block().thread_rank()] = 1; }

__global__ void two_each(int* out) { out[2 * threadIdx.x] = out[2 * threadIdx.x + 1] = 1; }

__global__ void row_each(float* out, int n) {
  const int row = blockIdx.x * blockDim.x + threadIdx.x;
  for (int k = 0; k < n; ++k) out[row * n + k] = k;
}

__global__ void racy_at_any_size(int* out) { *out += threadIdx.x; }
