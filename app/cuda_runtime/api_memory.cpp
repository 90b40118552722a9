// The CUDA runtime's functions that allocate memory, and ask about it.

#include "app/cuda_runtime/gpu.h"
#include "assets/prelude/cuda/cuda.h"

using namespace warpwalk;
using namespace warpwalk::runtime;

namespace {

constexpr std::uint64_t kPitchUnit = 512;

template <class Make>
cudaError_t hand_out(void** pointer, Make make) {
  return Gpu::serve([&](Gpu& gpu) {
    require_result(pointer);
    *pointer = nullptr;
    *pointer = reinterpret_cast<void*>(make(gpu));
  });
}

}  // namespace

// The address is settled now, and serves for each launch of the graph.
StreamWork warpwalk::runtime::work_of_allocation(Gpu& gpu, std::size_t bytes, void*& pointer) {
  require(bytes > 0 && bytes <= gpu.free_bytes(), "it asks for no memory, or for more than is free",
          cudaErrorMemoryAllocation);
  const Address start = gpu.memory.allocate("graph_allocation", bytes);
  gpu.memory.free(start);
  gpu.graphs.allocations.insert(start);
  pointer = reinterpret_cast<void*>(start);
  return [start](Gpu& on, cudaStream_t) { on.allocate_again(start); };
}

StreamWork warpwalk::runtime::work_of_free(void* pointer) {
  return [pointer](Gpu& gpu, cudaStream_t stream) { gpu.free_on_device(address_of(pointer), stream); };
}

cudaError_t cudaMalloc(void** pointer, size_t bytes) {
  return hand_out(pointer, [&](Gpu& gpu) { return gpu.allocate(bytes); });
}
cudaError_t cudaMallocAsync(void** pointer, size_t bytes, cudaStream_t stream) {
  return hand_out(pointer, [&](Gpu& gpu) {
    if (!gpu.graphs.is_capturing(gpu.stream_number(stream))) return gpu.allocate(bytes);
    gpu.submit(stream, cudaGraphNodeTypeMemAlloc, work_of_allocation(gpu, bytes, *pointer));
    return address_of(*pointer);
  });
}
cudaError_t cudaMallocManaged(void** pointer, size_t bytes, unsigned) {
  return hand_out(pointer, [&](Gpu& gpu) {
    require(gpu.preset->has(Feature::ManagedMemory), "this GPU has no managed memory", cudaErrorNotSupported);
    return gpu.allocate_on_host(bytes, HostUse::Managed);
  });
}
cudaError_t cudaMallocHost(void** pointer, size_t bytes) {
  return hand_out(pointer, [&](Gpu& gpu) { return gpu.allocate_on_host(bytes, HostUse::Pinned); });
}
cudaError_t cudaHostAlloc(void** pointer, size_t bytes, unsigned) { return cudaMallocHost(pointer, bytes); }

cudaError_t cudaMallocPitch(void** pointer, size_t* pitch, size_t row_bytes, size_t rows) {
  return hand_out(pointer, [&](Gpu& gpu) {
    require_result(pitch);
    require(row_bytes < 1ULL << 31 && rows < 1ULL << 31, "a side is 2^31 or more", cudaErrorMemoryAllocation);
    *pitch = round_up(row_bytes, kPitchUnit);
    const Address start = gpu.allocate(*pitch * rows);
    for (std::size_t row = 0; row < rows && *pitch > row_bytes; ++row)
      gpu.count_as_set({start + row * *pitch + row_bytes, *pitch - row_bytes});
    // A recording holds a copy of rows as the whole stretch, with its padding.
    if (gpu.recorder && *pitch > row_bytes) gpu.recorder->add_host_write({start, *pitch * rows}, gpu.memory);
    return start;
  });
}

cudaError_t cudaMalloc3D(cudaPitchedPtr* pitched, cudaExtent extent) {
  if (pitched == nullptr) return cudaMalloc(nullptr, 0);
  *pitched = {nullptr, 0, extent.width, extent.height};
  return cudaMallocPitch(&pitched->ptr, &pitched->pitch, extent.width, extent.height * extent.depth);
}

cudaError_t cudaFree(void* pointer) {
  return Gpu::serve([&](Gpu& gpu) { gpu.free_on_device(address_of(pointer)); });
}
cudaError_t cudaFreeAsync(void* pointer, cudaStream_t stream) {
  return Gpu::serve([&](Gpu& gpu) { gpu.submit(stream, cudaGraphNodeTypeMemFree, work_of_free(pointer)); });
}
cudaError_t cudaFreeHost(void* pointer) {
  return Gpu::serve([&](Gpu& gpu) { gpu.free_on_host(address_of(pointer)); });
}

cudaError_t cudaHostRegister(void* pointer, size_t bytes, unsigned) {
  return Gpu::serve([&](Gpu& gpu) { gpu.register_host({address_of(pointer), bytes}); });
}
cudaError_t cudaHostUnregister(void* pointer) {
  return Gpu::serve([&](Gpu& gpu) { gpu.unregister_host(address_of(pointer)); });
}

cudaError_t cudaHostGetDevicePointer(void** pointer, void* on_host, unsigned) {
  return hand_out(pointer, [&](Gpu& gpu) {
    HostBlock* block = gpu.host.find(address_of(on_host));
    if (block == nullptr)
      throw ApiError{cudaErrorInvalidValue,
                     "it takes pinned memory, but is given " + gpu.what_is(address_of(on_host))};
    return gpu.device_address_of(*block) + (address_of(on_host) - block->host.start);
  });
}

cudaError_t cudaPointerGetAttributes(cudaPointerAttributes* attributes, const void* pointer) {
  return Gpu::serve([&](Gpu& gpu) {
    require_result(attributes);
    const HostBlock* block = gpu.host.find(address_of(pointer));
    const bool on_device = allocation_at(gpu.memory, address_of(pointer)) != nullptr;
    *attributes = {on_device ? cudaMemoryTypeDevice : cudaMemoryTypeUnregistered};
    if (block != nullptr) attributes->type = block->managed ? cudaMemoryTypeManaged : cudaMemoryTypeHost;
    if (on_device) attributes->devicePointer = const_cast<void*>(pointer);
    if (block != nullptr || !on_device) attributes->hostPointer = const_cast<void*>(pointer);
  });
}

CUresult cuMemGetAddressRange(CUdeviceptr* start, size_t* bytes, CUdeviceptr pointer) {
  const cudaError_t error = Gpu::serve_library([&](Gpu& gpu) {
    const Allocation* allocation = allocation_at(gpu.memory, pointer);
    if (allocation == nullptr)
      throw ApiError{cudaErrorInvalidValue, "it takes device memory, but is given " + gpu.what_is(pointer)};
    if (start != nullptr) *start = allocation->pointer;
    if (bytes != nullptr) *bytes = allocation->bytes;
  });
  return error == cudaSuccess ? CUDA_SUCCESS : CUDA_ERROR_INVALID_VALUE;
}

cudaError_t cudaMemGetInfo(size_t* free, size_t* total) {
  return Gpu::serve([&](Gpu& gpu) {
    if (free != nullptr) *free = gpu.free_bytes();
    if (total != nullptr) *total = gpu.preset->dram.bytes;
  });
}

// Managed memory is always where it is needed, so hints about it change nothing.
cudaError_t cudaMemAdvise(const void* pointer, size_t, cudaMemoryAdvise, int) {
  return Gpu::serve([&](Gpu& gpu) {
    if (gpu.host.find(address_of(pointer)) == nullptr)
      throw ApiError{cudaErrorInvalidValue,
                     "it takes managed memory, but is given " + gpu.what_is(address_of(pointer))};
  });
}
cudaError_t cudaMemPrefetchAsync(const void* pointer, size_t bytes, int device, cudaStream_t) {
  return cudaMemAdvise(pointer, bytes, cudaMemAdviseSetPreferredLocation, device);
}
cudaError_t cudaStreamAttachMemAsync(cudaStream_t stream, void* pointer, size_t bytes, unsigned) {
  return cudaMemPrefetchAsync(pointer, bytes, 0, stream);
}

cudaError_t cudaGetSymbolAddress(void** pointer, const void* symbol) {
  return hand_out(pointer, [&](Gpu& gpu) { return gpu.variable(symbol).start; });
}
cudaError_t cudaGetSymbolSize(size_t* bytes, const void* symbol) {
  return Gpu::serve([&](Gpu& gpu) {
    require_result(bytes);
    *bytes = gpu.variable(symbol).bytes;
  });
}
