// Launches from a kernel, and the runtime's functions that go with them. Such launches run one after another, once
// their parent has ended, so a stream only tells a tail launch from the rest.
#pragma once

#define cudaStreamTailLaunch ((cudaStream_t)-3)
#define cudaStreamFireAndForget ((cudaStream_t)-4)

extern "C" __device__ void __ww_launch(const void* kernel, const unsigned* words, const void* const* arguments);

namespace __ww {
template <class... Parameters> struct ChildLaunch {
  const void* kernel;
  dim3 grid, block;
  unsigned shared_bytes, is_tail;

  __WW_MEMBER void operator()(Parameters... values) const {
    const unsigned words[] = {grid.x, grid.y, grid.z, block.x, block.y, block.z, shared_bytes, is_tail, sizeof...(values), sizeof(values)...};
    const void* const arguments[] = {&values..., nullptr};
    __ww_launch(kernel, words, arguments);
  }
};
template <class... Parameters> ChildLaunch<Parameters...> launch_of(void (*)(Parameters...));
template <auto kernel> struct Child {
  static constexpr auto address = kernel;
  using Launch = decltype(launch_of(kernel));
};

// What `kernel<<<...>>>` becomes in device code, where clang lets only a constant name a kernel.
template <auto kernel> __WW_DEVICE auto child(dim3 grid, dim3 block, size_t shared_bytes = 0, cudaStream_t stream = 0) {
  return typename Child<kernel>::Launch{(const void*)Child<kernel>::address, grid, block, unsigned(shared_bytes), stream == cudaStreamTailLaunch};
}
}  // namespace __ww

// A launch that is wrong is reported when its turn comes.
__WW_DEVICE cudaError_t cudaGetLastError() { return cudaSuccess; }
__WW_DEVICE cudaError_t cudaPeekAtLastError() { return cudaSuccess; }
__WW_DEVICE cudaError_t cudaStreamCreateWithFlags(cudaStream_t* stream, unsigned) { return *stream = 0, cudaSuccess; }
__WW_DEVICE cudaError_t cudaStreamDestroy(cudaStream_t) { return cudaSuccess; }
__WW_DEVICE cudaError_t cudaMalloc(void** p, size_t bytes) { return (*p = malloc(bytes)) ? cudaSuccess : cudaErrorMemoryAllocation; }
__WW_DEVICE cudaError_t cudaFree(void* p) { return free(p), cudaSuccess; }
template <class = void> __global__ void __ww_copy(char* to, const char* from, size_t bytes) {
  for (size_t at = threadIdx.x; at < bytes; at += blockDim.x) to[at] = from[at];
}
template <class Later = void> __WW_DEVICE cudaError_t cudaMemcpyAsync(void* to, const void* from, size_t bytes, cudaMemcpyKind, cudaStream_t stream = 0) {
  return __ww::child<__ww_copy<Later>>(1, 128, 0, stream)((char*)to, (const char*)from, bytes), cudaSuccess;
}
__WW_DEVICE const char* cudaGetErrorString(cudaError_t error) { return error == cudaSuccess ? "no error" : "out of memory"; }
// CUB and Thrust name these, and call them only from kernels built with `-rdc`.
__host__ __device__ cudaError_t __cudaDeviceSynchronizeDeprecationAvoidance();
__device__ void* cudaGetParameterBuffer(size_t alignment, size_t bytes);
__device__ cudaError_t cudaLaunchDevice(void* kernel, void* parameters, dim3 grid, dim3 block, unsigned shared_bytes, cudaStream_t);
