// The CUDA runtime's functions for asking about the device, and for its settings.
#include <utility>

#include "app/cuda_runtime/device_properties.h"
#include "app/cuda_runtime/gpu.h"

using namespace warpwalk;
using namespace warpwalk::runtime;

namespace {

int attribute_of(const cudaDeviceProp& device, cudaDeviceAttr attribute) {
#define WARPWALK_VALUE(name, number, property) {name, device.property},
  const std::pair<cudaDeviceAttr, std::size_t> values[] = {__WW_DEVICE_ATTRIBUTES(WARPWALK_VALUE)};
#undef WARPWALK_VALUE
  for (const auto& [known, value] : values)
    if (known == attribute) return static_cast<int>(value);
  throw ApiError{cudaErrorInvalidValue, "Warpwalk does not know this attribute"};
}

template <class T>
cudaError_t answer(T* into, T value) {
  return answer_with(into, [&](Gpu&) { return value; });
}

// For settings that the model has no use for.
cudaError_t accept_setting() {
  return Gpu::serve([](Gpu&) {});
}

void require_first(int device) {
  require(device == 0, "there is only one device, number 0", cudaErrorInvalidDevice);
}

}  // namespace

cudaError_t cudaGetDeviceCount(int* count) { return answer(count, 1); }
cudaError_t cudaGetDevice(int* device) { return answer(device, 0); }
cudaError_t cudaChooseDevice(int* device, const cudaDeviceProp*) { return answer(device, 0); }
cudaError_t cudaDriverGetVersion(int* version) { return answer(version, 12000); }
cudaError_t cudaRuntimeGetVersion(int* version) { return answer(version, 12000); }
cudaError_t cudaSetDevice(int device) {
  return Gpu::serve([&](Gpu&) { require_first(device); });
}

cudaError_t cudaGetDeviceProperties(cudaDeviceProp* properties, int device) {
  return Gpu::serve([&](Gpu& gpu) {
    require_first(device);
    require_result(properties);
    *properties = properties_of(*gpu.preset);
  });
}
cudaError_t cudaDeviceGetAttribute(int* value, cudaDeviceAttr attribute, int device) {
  return Gpu::serve([&](Gpu& gpu) {
    require_first(device);
    require_result(value);
    *value = attribute_of(properties_of(*gpu.preset), attribute);
  });
}
cudaError_t cudaDeviceGetStreamPriorityRange(int* least, int* greatest) {
  for (int* priority : {least, greatest})
    if (priority != nullptr) *priority = 0;
  return accept_setting();
}

cudaError_t cudaDeviceCanAccessPeer(int* can, int device, int peer) {
  return answer_with(can, [&](Gpu&) {
    require_first(device | peer);
    return 0;
  });
}
cudaError_t cudaDeviceEnablePeerAccess(int, unsigned) {
  return Gpu::serve([](Gpu&) { require(false, "there is only one device", cudaErrorInvalidDevice); });
}
cudaError_t cudaDeviceDisablePeerAccess(int peer) { return cudaDeviceEnablePeerAccess(peer, 0); }

cudaError_t cudaDeviceSetLimit(cudaLimit limit, size_t value) {
  return Gpu::serve([&](Gpu& gpu) {
    require(limit < gpu.device_limits.size(), "there is no such limit");
    gpu.device_limits[limit] = value;
  });
}
cudaError_t cudaDeviceGetLimit(size_t* value, cudaLimit limit) {
  return Gpu::serve([&](Gpu& gpu) {
    require_result(value);
    require(limit < gpu.device_limits.size(), "there is no such limit");
    *value = gpu.device_limits[limit];
  });
}

cudaError_t cudaSetDeviceFlags(unsigned) { return accept_setting(); }
cudaError_t cudaGetDeviceFlags(unsigned* flags) { return answer<unsigned>(flags, cudaDeviceMapHost); }
cudaError_t cudaDeviceGetDefaultMemPool(cudaMemPool_t* pool, int) {
  return answer(pool, reinterpret_cast<cudaMemPool_t>(Address{1}));
}
cudaError_t cudaMemPoolSetAttribute(cudaMemPool_t, cudaMemPoolAttr, void*) { return accept_setting(); }
cudaError_t cudaCtxResetPersistingL2Cache() { return accept_setting(); }
cudaError_t cudaDeviceSetCacheConfig(cudaFuncCache) { return accept_setting(); }
cudaError_t cudaDeviceSetSharedMemConfig(cudaSharedMemConfig) { return accept_setting(); }
cudaError_t cudaProfilerStart() { return accept_setting(); }
cudaError_t cudaProfilerStop() { return accept_setting(); }
cudaError_t cudaDeviceReset() {
  return Gpu::serve([](Gpu& gpu) { gpu.reset(); });
}
cudaError_t cudaThreadExit() { return cudaDeviceReset(); }
