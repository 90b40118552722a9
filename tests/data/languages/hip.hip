// What HIP adds to CUDA, in a whole program.
#include <hip/hip_complex.h>
#include <hip/hip_runtime.h>
#include <hip/hip_vector_types.h>

#include <vector>

#include "checks.h"

CHECKS {
  const unsigned lane = hipThreadIdx_x % warpSize;
  EXPECT(warpSize == __AMDGCN_WAVEFRONT_SIZE && hipBlockDim_x == 128 && hipGridDim_y == 1 && hipBlockIdx_z == 0);
  EXPECT(__lane_id() == lane && __lanemask_lt() == (1ull << lane) - 1);
  EXPECT(sizeof(__ballot(1)) == 8 && __ballot(lane == warpSize - 1) == 1ull << (warpSize - 1));
  EXPECT(__bitextract_u32(V(0xabcd), 4, 8) == 0xbc);
  float4 v = make_float4(V(1.0f), 2, 3, 4);
  v += 2 * v - make_float4(1, 1, 1, 1) / 2.0f;
  EXPECT(v.x == 2.5f && (-v).w == -11.5f);
  unsafeAtomicAdd((float*)scratch, 1.0f), __syncthreads(), EXPECT(*(float*)scratch == 128);
  atomicMax((float*)scratch + 1, lane - 2.5f), atomicMin((double*)scratch + 1, -1.0 * lane), __syncthreads();
  EXPECT(((float*)scratch)[1] == warpSize - 3.5f && ((double*)scratch)[1] == 1 - warpSize);
  const hipFloatComplex z = make_hipFloatComplex(V(3.0f), 4);
  EXPECT(hipCabsf(z) == 5 && hipCrealf(hipCmulf(z, hipConjf(z))) == 25);
}

int main() {
  std::vector<int> host(4);
  int* data;
  if (hipMalloc(&data, 1024) != hipSuccess) return 1;
  hipLaunchKernelGGL(checks, dim3(1), dim3(128), 0, 0, nullptr, data, 0);
  return hipMemcpy(host.data(), data, 16, hipMemcpyDeviceToHost);
}
