// Arithmetic, calls and the fetching of instructions. One warp gives a latency, and a full SM a rate.
#include <cuda_fp16.h>
#include <mma.h>
using namespace nvcuda;

#define CHAIN(name, T, next)                                     \
  __global__ void name(T* out, int rounds) {                     \
    T v = threadIdx.x % 7 + 1, w = threadIdx.x % 5 + 2;          \
    _Pragma("unroll 4") for (int r = 0; r < rounds; ++r) v = next; \
    out[blockIdx.x * blockDim.x + threadIdx.x] = v;              \
  }
CHAIN(chain_exp, float, expf(-v) + w)
CHAIN(chain_fast_exp, float, __expf(-v) + w)
CHAIN(chain_log, float, logf(v) + w)
CHAIN(chain_cos, float, cosf(v) * 0.5f + w)
CHAIN(chain_pow, float, powf(v, 0.3f) + w)
CHAIN(chain_tanh, float, tanhf(v) + w)
CHAIN(chain_root, float, sqrtf(v) + w)
CHAIN(chain_inverse_root, float, rsqrtf(v) + w)
CHAIN(chain_quotient, float, w / v + w)
CHAIN(chain_convert, float, float(int(v) ^ 3) + 0.5f)
CHAIN(chain_largest, float, fmaxf(v * 0.5f, w))
CHAIN(chain_double_quotient, double, w / v + w)
CHAIN(chain_double_root, double, sqrt(v) + w)
CHAIN(chain_double_exp, double, exp(-v) + w)
CHAIN(chain_remainder, int, (v + 1000) % w + r)
CHAIN(chain_varying_remainder, int, 100000 % (v + w))
CHAIN(chain_long_remainder, long long, (v + (1LL << 40)) % w + r)
CHAIN(chain_logic, unsigned, (v >> 3 ^ w) + (v & 77))
CHAIN(chain_ballot, unsigned, __popc(__ballot_sync(~0u, v & 1)) + w)

template <int Length>
__device__ void straight(float* out, int rounds) {
  float v[8];
  for (int k = 0; k < 8; ++k) v[k] = threadIdx.x + k;
#pragma unroll 1
  for (int r = 0; r < rounds; ++r)
#pragma unroll
    for (int k = 0; k < Length; ++k) v[k % 8] = v[k % 8] * 0.5f + 1;
  out[blockIdx.x * blockDim.x + threadIdx.x] = v[0] + v[1] + v[2] + v[3] + v[4] + v[5] + v[6] + v[7];
}
__global__ void straight_128(float* out, int rounds) { straight<128>(out, rounds); }
__global__ void straight_512(float* out, int rounds) { straight<512>(out, rounds); }
__global__ void straight_1024(float* out, int rounds) { straight<1024>(out, rounds); }
__global__ void straight_4096(float* out, int rounds) { straight<4096>(out, rounds); }

// Multiply-adds whose three operands are all registers.
__global__ void outer_product(float* out, int rounds) {
  float sum[8][8] = {}, left[8], right[8], total = 0;
  for (int k = 0; k < 8; ++k) left[k] = out[k], right[k] = out[k + 8];
#pragma unroll 4
  for (int r = 0; r < rounds; ++r)
#pragma unroll
    for (int k = 0; k < 64; ++k) sum[k / 8][k % 8] += left[k / 8] * right[k % 8];
#pragma unroll
  for (int k = 0; k < 64; ++k) total += sum[k / 8][k % 8];
  out[16 + threadIdx.x] = total;
}

__device__ __noinline__ unsigned mix(unsigned v) { return v * 5 + 1; }
CHAIN(chain_call, unsigned, mix(v))

__device__ int fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }
__global__ void recursion(int* out, int rounds) { out[blockIdx.x * blockDim.x + threadIdx.x] = fibonacci(rounds + out[4096]); }

// The lanes below `split` take one side of a branch that is too long to be guarded.
__global__ void branching(unsigned* out, int rounds, int split) {
  unsigned v = threadIdx.x;
#pragma unroll 1
  for (int r = 0; r < rounds; ++r)
    if ((threadIdx.x + r) % 32 < split)
      for (int k = 0; k < 12; ++k) v = v * v + 1;
    else
      for (int k = 0; k < 6; ++k) v = (v ^ 5) * v;
  out[threadIdx.x] = v;
}

__global__ void barriers(int* out, int rounds) {
#pragma unroll 4
  for (int r = 0; r < rounds; ++r) __syncthreads();
  out[threadIdx.x] = 1;
}

template <int Sums>
__device__ void tensor(float* out, int rounds) {
  wmma::fragment<wmma::matrix_a, 16, 16, 16, half, wmma::row_major> left;
  wmma::fragment<wmma::matrix_b, 16, 16, 16, half, wmma::col_major> right;
  wmma::fragment<wmma::accumulator, 16, 16, 16, float> sum[Sums];
  wmma::fill_fragment(left, __float2half(1)), wmma::fill_fragment(right, __float2half(2));
  for (int f = 0; f < Sums; ++f) wmma::fill_fragment(sum[f], float(f));
#pragma unroll 4
  for (int r = 0; r < rounds; ++r)
    for (int f = 0; f < Sums; ++f) wmma::mma_sync(sum[f], left, right, sum[f]);
  for (int f = 0; f < Sums; ++f) wmma::store_matrix_sync(out + (threadIdx.x / 32 * Sums + f) * 256, sum[f], 16, wmma::mem_row_major);
}
__global__ void tensor_chain(float* out, int rounds) { tensor<1>(out, rounds); }
__global__ void tensor_four(float* out, int rounds) { tensor<4>(out, rounds); }
