// Typical CUDA kernels, with the headers whose PTX only nvcc writes.
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cuda_fp16.h>
#include <cuda_pipeline.h>

#include <cub/block/block_scan.cuh>

namespace cg = cooperative_groups;

#if KERNEL == 1
__global__ void softmax(const float* x, float* out) {
  const auto warp = cg::tiled_partition<32>(cg::this_thread_block());
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  const float power = expf(x[i] - cg::reduce(warp, x[i], cg::greater<float>()));
  out[i] = power / cg::reduce(warp, power, cg::plus<float>());
}
#elif KERNEL == 2
__global__ void scan(const int* x, int* out) {
  using Scan = cub::BlockScan<int, 64, cub::BLOCK_SCAN_WARP_SCANS>;
  __shared__ Scan::TempStorage storage;
  int value = x[threadIdx.x];
  Scan(storage).InclusiveSum(value, value);
  out[threadIdx.x] = value;
}
#else
__global__ void reverse(const half2* x, half2* out) {
  __shared__ half2 staged[64];
  __pipeline_memcpy_async(&staged[threadIdx.x], &x[threadIdx.x], sizeof(half2));
  __pipeline_commit();
  __pipeline_wait_prior(0);
  __syncthreads();
  out[threadIdx.x] = __hfma2_relu(staged[63 - threadIdx.x], staged[0], h2exp2(staged[threadIdx.x]));
}
#endif
