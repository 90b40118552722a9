#include <cuda/ptx>
using namespace cuda::ptx;
__global__ void first(float* out, const float* in) {
  __shared__ alignas(16) float tile[256];
  __shared__ uint64_t arrived;
  if (threadIdx.x == 0) {
    mbarrier_init(&arrived, 1);
    fence_proxy_async(space_shared);
    mbarrier_arrive_expect_tx(sem_release, scope_cta,
                              space_shared, &arrived, 1024);
    cp_async_bulk(space_cluster, space_global,
                  tile, in, 1024, &arrived);
  }
  __syncthreads();  // Is this enough?
  out[threadIdx.x] = tile[threadIdx.x];
}
