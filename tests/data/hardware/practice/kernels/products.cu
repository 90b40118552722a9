// More ways to multiply matrices.
#include <cuda_fp16.h>
#include <mma.h>
using namespace nvcuda;

// Each thread keeps four results of a row of tiles.
__global__ void product_coarsened(float* c, const float* a, const float* b, int n, int k) {
  __shared__ float sa[16][16], sb[16][16];
  int tx = threadIdx.x, ty = threadIdx.y, row = blockIdx.y * 16 + ty, col = blockIdx.x * 64 + tx;
  float sum[4] = {};
  for (int base = 0; base < k; base += 16) {
    sa[ty][tx] = a[row * k + base + tx];
    for (int part = 0; part < 4; ++part) {
      sb[ty][tx] = b[(base + ty) * n + col + part * 16];
      __syncthreads();
      for (int i = 0; i < 16; ++i) sum[part] += sa[ty][i] * sb[i][tx];
      __syncthreads();
    }
  }
  for (int part = 0; part < 4; ++part) c[row * n + col + part * 16] = sum[part];
}

template <int Rows, int Columns>
__device__ __forceinline__ void register_tile(float* c, const float* a, const float* b, int n, int k) {
  __shared__ float sa[8][16 * Rows], sb[8][16 * Columns];
  int t = threadIdx.x, x = t % 16, y = t / 16;
  a += blockIdx.y * 16 * Rows * k, b += blockIdx.x * 16 * Columns;
  float sum[Rows][Columns] = {};
  for (int base = 0; base < k; base += 8) {
    for (int r = 0; r < 16 * Rows; r += 32) sa[t % 8][r + t / 8] = a[(r + t / 8) * k + base + t % 8];
    for (int s = 0; s < 16 * Columns; s += 32) sb[t / 32][s + t % 32] = b[(base + t / 32) * n + s + t % 32];
    __syncthreads();
    for (int i = 0; i < 8; ++i)
      for (int r = 0; r < Rows; ++r)
        for (int s = 0; s < Columns; ++s) sum[r][s] += sa[i][y * Rows + r] * sb[i][x * Columns + s];
    __syncthreads();
  }
  for (int r = 0; r < Rows; ++r)
    for (int s = 0; s < Columns; ++s)
      c[((blockIdx.y * 16 + y) * Rows + r) * n + (blockIdx.x * 16 + x) * Columns + s] = sum[r][s];
}

__global__ void product_4x4(float* c, const float* a, const float* b, int n, int k) { register_tile<4, 4>(c, a, b, n, k); }
__global__ void product_8x8(float* c, const float* a, const float* b, int n, int k) { register_tile<8, 8>(c, a, b, n, k); }
__global__ void __launch_bounds__(256, 4) product_8x8_in_64(float* c, const float* a, const float* b, int n, int k) {
  register_tile<8, 8>(c, a, b, n, k);
}
__global__ void __launch_bounds__(256, 3) product_8x8_in_80(float* c, const float* a, const float* b, int n, int k) {
  register_tile<8, 8>(c, a, b, n, k);
}
__global__ void __launch_bounds__(256, 8) product_4x4_in_32(float* c, const float* a, const float* b, int n, int k) {
  register_tile<4, 4>(c, a, b, n, k);
}

// The next tiles wait in registers while these are multiplied.
__global__ void product_prefetching(float* c, const float* a, const float* b, int n, int k) {
  __shared__ float sa[32][32], sb[32][32];
  int tx = threadIdx.x, ty = threadIdx.y, row = blockIdx.y * 32 + ty, col = blockIdx.x * 32 + tx;
  float sum = 0, left = a[row * k + tx], right = b[ty * n + col];
  for (int base = 32; base <= k; base += 32) {
    sa[ty][tx] = left, sb[ty][tx] = right;
    __syncthreads();
    if (base < k) left = a[row * k + base + tx], right = b[(base + ty) * n + col];
    for (int i = 0; i < 32; ++i) sum += sa[ty][i] * sb[i][tx];
    __syncthreads();
  }
  c[row * n + col] = sum;
}

__global__ void product_by_transpose(double* c, const double* __restrict__ a, const double* __restrict__ b, int n, int k) {
  int row = blockIdx.y * blockDim.y + threadIdx.y, col = blockIdx.x * blockDim.x + threadIdx.x;
  double sum = 0;
  for (int i = 0; i < k; ++i) sum += a[row * k + i] * b[col * k + i];
  c[row * n + col] = sum;
}

// A warp for each fragment of the result.
__global__ void product_fragments(float* c, const half* a, const half* b, int n, int k) {
  int row = (blockIdx.y * blockDim.y + threadIdx.y) * 16, col = (blockIdx.x * blockDim.x + threadIdx.x) / 32 * 16;
  wmma::fragment<wmma::matrix_a, 16, 16, 16, half, wmma::row_major> left;
  wmma::fragment<wmma::matrix_b, 16, 16, 16, half, wmma::col_major> right;
  wmma::fragment<wmma::accumulator, 16, 16, 16, float> sum;
  wmma::fill_fragment(sum, 0.0f);
  for (int base = 0; base < k; base += 16) {
    wmma::load_matrix_sync(left, a + row * k + base, k);
    wmma::load_matrix_sync(right, b + col * k + base, k);
    wmma::mma_sync(sum, left, right, sum);
  }
  wmma::store_matrix_sync(c + row * n + col, sum, n, wmma::mem_row_major);
}

// Four warps for a tile of 64 x 64, through shared memory.
__global__ void product_fragments_shared(float* c, const half* a, const half* b, int n, int k) {
  __shared__ __align__(32) half sa[64][40], sb[32][72];
  int t = threadIdx.x, row = t / 64 * 32, col = t / 32 % 2 * 32;
  wmma::fragment<wmma::matrix_a, 16, 16, 16, half, wmma::row_major> left;
  wmma::fragment<wmma::matrix_b, 16, 16, 16, half, wmma::row_major> right;
  wmma::fragment<wmma::accumulator, 16, 16, 16, float> sum[4];
  for (int f = 0; f < 4; ++f) wmma::fill_fragment(sum[f], 0.0f);
  for (int base = 0; base < k; base += 32) {
    for (int i = t; i < 256; i += 128) {
      *(int4*)&sa[i / 4][i % 4 * 8] = *(const int4*)(a + (blockIdx.y * 64 + i / 4) * k + base + i % 4 * 8);
      *(int4*)&sb[i / 8][i % 8 * 8] = *(const int4*)(b + (base + i / 8) * n + blockIdx.x * 64 + i % 8 * 8);
    }
    __syncthreads();
    for (int i = 0; i < 32; i += 16)
      for (int f = 0; f < 4; ++f) {
        wmma::load_matrix_sync(left, &sa[row + f / 2 * 16][i], 40);
        wmma::load_matrix_sync(right, &sb[i][col + f % 2 * 16], 72);
        wmma::mma_sync(sum[f], left, right, sum[f]);
      }
    __syncthreads();
  }
  for (int f = 0; f < 4; ++f)
    wmma::store_matrix_sync(c + (blockIdx.y * 64 + row + f / 2 * 16) * n + blockIdx.x * 64 + col + f % 2 * 16, sum[f], n,
                            wmma::mem_row_major);
}

__global__ void row_by_warp(float* y, const half2* a, const half2* x, int pairs) {
  int row = (blockIdx.x * blockDim.x + threadIdx.x) / 32;
  float sum = 0;
  for (int i = threadIdx.x % 32; i < pairs; i += 32) {
    float2 p = __half22float2(__hmul2(a[row * pairs + i], x[i]));
    sum += p.x + p.y;
  }
  for (int gap = 16; gap > 0; gap /= 2) sum += __shfl_down_sync(~0u, sum, gap);
  if (threadIdx.x % 32 == 0) y[row] = sum;
}
