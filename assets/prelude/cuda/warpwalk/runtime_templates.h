// The typed forms of the runtime's functions, each in terms of the plain one.
#pragma once

template <class T> __host__ __device__ cudaError_t cudaMalloc(T** p, size_t bytes) { return cudaMalloc((void**)p, bytes); }
template <class T> cudaError_t cudaMallocAsync(T** p, size_t bytes, cudaStream_t s) { return cudaMallocAsync((void**)p, bytes, s); }
template <class T> cudaError_t cudaMallocManaged(T** p, size_t bytes, unsigned flags = cudaMemAttachGlobal) { return cudaMallocManaged((void**)p, bytes, flags); }
template <class T> cudaError_t cudaMallocPitch(T** p, size_t* pitch, size_t row_bytes, size_t rows) { return cudaMallocPitch((void**)p, pitch, row_bytes, rows); }
template <class T> cudaError_t cudaMallocHost(T** p, size_t bytes, unsigned flags = 0) { return cudaHostAlloc((void**)p, bytes, flags); }
template <class T> cudaError_t cudaHostAlloc(T** p, size_t bytes, unsigned flags) { return cudaHostAlloc((void**)p, bytes, flags); }
template <class T> cudaError_t cudaHostGetDevicePointer(T** p, void* host, unsigned flags) { return cudaHostGetDevicePointer((void**)p, host, flags); }
inline cudaError_t cudaEventCreate(cudaEvent_t* event, unsigned flags) { return cudaEventCreateWithFlags(event, flags); }

// The forms that CUDA 11 and 13 have.
inline cudaError_t cudaGraphInstantiate(cudaGraphExec_t* made, cudaGraph_t graph, cudaGraphNode_t*, char*, size_t) { return cudaGraphInstantiate(made, graph); }
inline cudaError_t cudaGraphExecUpdate(cudaGraphExec_t runnable, cudaGraph_t graph, cudaGraphNode_t*, cudaGraphExecUpdateResult* result) {
  cudaGraphExecUpdateResultInfo told = {};
  const cudaError_t status = cudaGraphExecUpdate(runnable, graph, &told);
  if (result) *result = told.result;
  return status;
}
inline cudaError_t cudaMemPrefetchAsync(const void* p, size_t bytes, cudaMemLocation to, unsigned, cudaStream_t s = 0) { return cudaMemPrefetchAsync(p, bytes, to.id, s); }
inline cudaError_t cudaMemAdvise(const void* p, size_t bytes, cudaMemoryAdvise advice, cudaMemLocation at) { return cudaMemAdvise(p, bytes, advice, at.id); }

template <class T>
cudaError_t cudaMemcpyToSymbol(const T& symbol, const void* from, size_t bytes, size_t offset = 0, cudaMemcpyKind kind = cudaMemcpyHostToDevice) {
  return cudaMemcpyToSymbol((const void*)&symbol, from, bytes, offset, kind);
}
template <class T>
cudaError_t cudaMemcpyFromSymbol(void* to, const T& symbol, size_t bytes, size_t offset = 0, cudaMemcpyKind kind = cudaMemcpyDeviceToHost) {
  return cudaMemcpyFromSymbol(to, (const void*)&symbol, bytes, offset, kind);
}
template <class T>
cudaError_t cudaMemcpyToSymbolAsync(const T& symbol, const void* from, size_t bytes, size_t offset = 0, cudaMemcpyKind kind = cudaMemcpyHostToDevice, cudaStream_t s = 0) {
  return cudaMemcpyToSymbolAsync((const void*)&symbol, from, bytes, offset, kind, s);
}
template <class T>
cudaError_t cudaMemcpyFromSymbolAsync(void* to, const T& symbol, size_t bytes, size_t offset = 0, cudaMemcpyKind kind = cudaMemcpyDeviceToHost, cudaStream_t s = 0) {
  return cudaMemcpyFromSymbolAsync(to, (const void*)&symbol, bytes, offset, kind, s);
}
template <class T> cudaError_t cudaGetSymbolSize(size_t* bytes, const T& symbol) { return cudaGetSymbolSize(bytes, (const void*)&symbol); }
template <class T> cudaError_t cudaGetSymbolAddress(void** p, const T& symbol) { return cudaGetSymbolAddress(p, (const void*)&symbol); }

template <class K>
cudaError_t cudaLaunchKernel(K* kernel, dim3 grid, dim3 block, void** arguments, size_t shared_bytes = 0, cudaStream_t s = 0) {
  return cudaLaunchKernel((const void*)kernel, grid, block, arguments, shared_bytes, s);
}
template <class K>
cudaError_t cudaLaunchCooperativeKernel(K* kernel, dim3 grid, dim3 block, void** arguments, size_t shared_bytes = 0, cudaStream_t s = 0) {
  return cudaLaunchCooperativeKernel((const void*)kernel, grid, block, arguments, shared_bytes, s);
}
template <class... Parameters, class... Arguments>
cudaError_t cudaLaunchKernelEx(const cudaLaunchConfig_t* config, void (*kernel)(Parameters...), Arguments&&... arguments) {
  return [&](Parameters... values) {
    void* pointers[] = {(void*)&values..., nullptr};
    return cudaLaunchKernelExC(config, (const void*)kernel, pointers);
  }(static_cast<Arguments&&>(arguments)...);
}
template <class K> cudaError_t cudaFuncGetAttributes(cudaFuncAttributes* a, K* kernel) { return cudaFuncGetAttributes(a, (const void*)kernel); }
template <class K> cudaError_t cudaFuncSetAttribute(K* kernel, cudaFuncAttribute a, int value) { return cudaFuncSetAttribute((const void*)kernel, a, value); }
template <class K> cudaError_t cudaFuncSetCacheConfig(K* kernel, cudaFuncCache c) { return cudaFuncSetCacheConfig((const void*)kernel, c); }
template <class K> cudaError_t cudaFuncSetSharedMemConfig(K* kernel, cudaSharedMemConfig c) { return cudaFuncSetSharedMemConfig((const void*)kernel, c); }
template <class K>
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, K* kernel, int block, size_t shared_bytes) {
  return cudaOccupancyMaxActiveBlocksPerMultiprocessor(blocks, (const void*)kernel, block, shared_bytes);
}
// The largest block among those that keep the most threads resident.
template <class K>
cudaError_t cudaOccupancyMaxPotentialBlockSize(int* grid, int* block, K* kernel, size_t shared_bytes = 0, int limit = 0) {
  cudaDeviceProp device;
  cudaError_t status = cudaGetDeviceProperties(&device, 0);
  int most = *grid = *block = 0;
  for (int size = limit > 0 && limit < device.maxThreadsPerBlock ? limit : device.maxThreadsPerBlock;
       size > 0 && status == cudaSuccess; size = (size - 1) / device.warpSize * device.warpSize) {
    int blocks = 0;
    status = cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, kernel, size, shared_bytes);
    if (blocks * size > most) most = blocks * size, *block = size, *grid = blocks * device.multiProcessorCount;
  }
  return status;
}

inline cudaChannelFormatDesc cudaCreateChannelDescHalf() { return {16, 0, 0, 0, cudaChannelFormatKindFloat}; }
template <class T> cudaChannelFormatDesc cudaCreateChannelDesc() {
  if constexpr (__is_arithmetic(T)) {
    return {8 * sizeof(T), 0, 0, 0, !__is_integral(T) ? cudaChannelFormatKindFloat : __is_signed(T) ? cudaChannelFormatKindSigned : cudaChannelFormatKindUnsigned};
  } else {
    const cudaChannelFormatDesc part = cudaCreateChannelDesc<decltype(T::x)>();
    const int count = sizeof(T) / sizeof(T::x);
    return {part.x, count > 1 ? part.x : 0, count > 2 ? part.x : 0, count > 3 ? part.x : 0, part.f};
  }
}
