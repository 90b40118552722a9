#include <cuda/ptx>
using namespace cuda::ptx;
__device__ void fetch(float* to, const float* from, uint64_t* arrived);

__global__ void rows(float* out, const float* in) {
  __shared__ alignas(16) float tile[2][256];
  __shared__ uint64_t arrived[2];
  int t = threadIdx.x;
  if (t < 2) mbarrier_init(&arrived[t], 1);
  fence_proxy_async(space_shared);
  __syncthreads();
  if (t == 0) fetch(tile[0], in, &arrived[0]);
  float sum = 0;
  for (int r = 0; r < 4; r++) {
    int now = r % 2, next = 1 - now;
    if (t == 0 && r < 3)
      fetch(tile[next], in + 256 * (r + 1), &arrived[next]);
    while (!mbarrier_try_wait_parity(&arrived[now], r / 2)) {}
    for (int k = 0; k < 8; k++) sum += tile[now][32*k + t];
    __syncthreads();
  }
  out[t] = sum;
}

// Starts a copy of 1,024 bytes, and tells the barrier to expect them.
__device__ void fetch(float* to, const float* from, uint64_t* arrived) {
  cp_async_bulk(space_cluster, space_global, to, from, 1024, arrived);
  mbarrier_arrive_expect_tx(sem_release, scope_cta, space_shared, arrived, 1024);
}
