// The CUDA runtime's functions for memory, arrays and textures.
#include <algorithm>

#include "app/runtime/gpu.h"

using namespace warpwalk;
using namespace warpwalk::runtime;

struct cudaArray {
  Address data;
  cudaChannelFormatDesc format;
  std::uint64_t width, height, row_bytes;
};

namespace {

constexpr std::uint64_t kPitchUnit = 512;

template <class Make>
cudaError_t hand_out(void** pointer, Make make) {
  return Gpu::serve([&](Gpu& gpu) {
    require(pointer != nullptr);
    *pointer = nullptr;
    *pointer = reinterpret_cast<void*>(make(gpu));
  });
}

cudaError_t serve_copy(const CopyRequest& request) {
  return Gpu::serve([&](Gpu& gpu) { gpu.copy(request); });
}

cudaError_t copy_with_symbol(const void* symbol, std::size_t offset, bool to_symbol, CopyRequest request) {
  return Gpu::serve([&](Gpu& gpu) {
    const Stretch variable = gpu.variable(symbol);
    require(offset <= variable.bytes && request.row_bytes <= variable.bytes - offset);
    require(request.kind != cudaMemcpyHostToHost &&
                request.kind != (to_symbol ? cudaMemcpyDeviceToHost : cudaMemcpyHostToDevice),
            cudaErrorInvalidMemcpyDirection);
    const bool managed = gpu.host.find(address_of(symbol)) != nullptr;
    (to_symbol ? request.to : request.from) = (managed ? address_of(symbol) : variable.start) + offset;
    gpu.copy(request);
  });
}

Texture texel_format(const cudaChannelFormatDesc& format) {
  Texture texture;
  texture.channels = (format.x != 0) + (format.y != 0) + (format.z != 0) + (format.w != 0);
  const char kind = format.f == cudaChannelFormatKindFloat    ? 'f'
                    : format.f == cudaChannelFormatKindSigned ? 'i'
                                                              : 'u';
  const std::optional<Scalar> scalar = scalar_named(kind + std::to_string(format.x));
  require(scalar && format.x <= 32 && texture.channels != 3 &&
              format.x + format.y + format.z + format.w == format.x * static_cast<int>(texture.channels),
          cudaErrorInvalidChannelDescriptor);
  texture.scalar = *scalar;
  return texture;
}

std::uint64_t texel_bytes(const Texture& texture) {
  return std::uint64_t{texture.channels} * size_of(texture.scalar);
}

Texture texture_over(const cudaResourceDesc& resource) {
  const auto sized = [](const cudaChannelFormatDesc& format, Address data, std::uint64_t width,
                        std::uint64_t height, std::uint64_t pitch) {
    Texture texture = texel_format(format);
    require(width > 0 && std::max({width, height, pitch}) <= 1U << 30);
    texture.data = data;
    texture.width = static_cast<std::uint32_t>(width);
    texture.height = static_cast<std::uint32_t>(height);
    texture.pitch = static_cast<std::uint32_t>(pitch);
    return texture;
  };
  if (resource.resType == cudaResourceTypeLinear) {
    const auto& linear = resource.res.linear;
    return sized(linear.desc, address_of(linear.devPtr),
                 linear.sizeInBytes / texel_bytes(texel_format(linear.desc)), 0, 0);
  }
  if (resource.resType == cudaResourceTypePitch2D) {
    const auto& pitched = resource.res.pitch2D;
    return sized(pitched.desc, address_of(pitched.devPtr), pitched.width, pitched.height,
                 pitched.pitchInBytes);
  }
  require(resource.resType == cudaResourceTypeArray, cudaErrorNotSupported);
  const cudaArray* array = resource.res.array.array;
  require(array != nullptr, cudaErrorInvalidResourceHandle);
  return sized(array->format, array->data, array->width, array->height, 0);
}

Sampler sampler_for(const cudaTextureDesc& description, bool is_linear_memory) {
  Sampler sampler{description.normalizedCoords != 0, description.filterMode == cudaFilterModeLinear};
  for (int axis = 0; axis < 2; ++axis) {
    const cudaTextureAddressMode mode = description.addressMode[axis];
    // Wrapping and mirroring need normalised coordinates, and become clamping without them.
    sampler.addressing[axis] = is_linear_memory || mode == cudaAddressModeBorder     ? Addressing::Border
                               : mode == cudaAddressModeClamp || !sampler.normalised ? Addressing::Clamp
                               : mode == cudaAddressModeWrap                         ? Addressing::Wrap
                                                                                     : Addressing::Mirror;
  }
  return sampler;
}

cudaError_t copy_with_array(const cudaArray* array, std::size_t x_bytes, std::size_t y, bool to_array,
                            CopyRequest request) {
  return Gpu::serve([&](Gpu& gpu) {
    require(array != nullptr, cudaErrorInvalidResourceHandle);
    require(request.rows == 1 || x_bytes + request.row_bytes <= array->row_bytes);
    (to_array ? request.to : request.from) = array->data + y * array->row_bytes + x_bytes;
    (to_array ? request.to_pitch : request.from_pitch) = array->row_bytes;
    gpu.copy(request);
  });
}

cudaError_t copy_volume(const cudaMemcpy3DParms* copy, std::optional<cudaStream_t> stream) {
  return Gpu::serve([&](Gpu& gpu) {
    require(copy != nullptr);
    if (copy->srcArray != nullptr || copy->dstArray != nullptr)
      throw InputError({}, "`cudaMemcpy3D` to or from a `cudaArray` is not supported by Warpwalk's runtime");
    const auto slice = [](const cudaPitchedPtr& side, const cudaPos& at, std::size_t z) {
      return address_of(side.ptr) + ((at.z + z) * side.ysize + at.y) * side.pitch + at.x;
    };
    // Whole slices follow each other, and go as one copy.
    const bool whole = copy->extent.height == copy->srcPtr.ysize && copy->extent.height == copy->dstPtr.ysize;
    for (std::size_t z = 0; z < (whole ? 1 : copy->extent.depth); ++z)
      gpu.copy({slice(copy->dstPtr, copy->dstPos, z), slice(copy->srcPtr, copy->srcPos, z),
                copy->extent.width, copy->kind, stream,
                copy->extent.height * (whole ? copy->extent.depth : 1), copy->dstPtr.pitch,
                copy->srcPtr.pitch});
  });
}

}  // namespace

cudaError_t cudaMalloc(void** pointer, size_t bytes) {
  return hand_out(pointer, [&](Gpu& gpu) { return gpu.allocate(bytes); });
}
cudaError_t cudaMallocAsync(void** pointer, size_t bytes, cudaStream_t) { return cudaMalloc(pointer, bytes); }
cudaError_t cudaMallocManaged(void** pointer, size_t bytes, unsigned) {
  return hand_out(pointer, [&](Gpu& gpu) { return gpu.allocate_on_host(bytes, true); });
}
cudaError_t cudaMallocHost(void** pointer, size_t bytes) {
  return hand_out(pointer, [&](Gpu& gpu) { return gpu.allocate_on_host(bytes, false); });
}
cudaError_t cudaHostAlloc(void** pointer, size_t bytes, unsigned) { return cudaMallocHost(pointer, bytes); }

cudaError_t cudaMallocPitch(void** pointer, size_t* pitch, size_t row_bytes, size_t rows) {
  return hand_out(pointer, [&](Gpu& gpu) {
    require(pitch != nullptr);
    require(row_bytes < 1ULL << 31 && rows < 1ULL << 31, cudaErrorMemoryAllocation);
    *pitch = round_up(row_bytes, kPitchUnit);
    return gpu.allocate(*pitch * rows);
  });
}

cudaError_t cudaMalloc3D(cudaPitchedPtr* pitched, cudaExtent extent) {
  if (pitched == nullptr) return cudaMalloc(nullptr, 0);
  *pitched = {nullptr, 0, extent.width, extent.height};
  return cudaMallocPitch(&pitched->ptr, &pitched->pitch, extent.width, extent.height * extent.depth);
}

cudaError_t cudaFree(void* pointer) {
  return Gpu::serve([&](Gpu& gpu) { gpu.free(address_of(pointer), false); });
}
cudaError_t cudaFreeAsync(void* pointer, cudaStream_t) {
  return Gpu::serve([&](Gpu& gpu) { gpu.free(address_of(pointer), false, false); });
}
cudaError_t cudaFreeHost(void* pointer) {
  return Gpu::serve([&](Gpu& gpu) { gpu.free(address_of(pointer), true); });
}
cudaError_t cudaHostUnregister(void* pointer) { return cudaFreeHost(pointer); }

cudaError_t cudaHostRegister(void* pointer, size_t bytes, unsigned) {
  return Gpu::serve([&](Gpu& gpu) {
    require(pointer != nullptr && bytes > 0 && gpu.host.find(address_of(pointer)) == nullptr);
    gpu.host.add({{address_of(pointer), bytes}});
  });
}

cudaError_t cudaHostGetDevicePointer(void** pointer, void* on_host, unsigned) {
  return hand_out(pointer, [&](Gpu& gpu) {
    HostBlock* block = gpu.host.find(address_of(on_host));
    require(block != nullptr);
    return gpu.device_address_of(*block) + (address_of(on_host) - block->host.start);
  });
}

cudaError_t cudaPointerGetAttributes(cudaPointerAttributes* attributes, const void* pointer) {
  return Gpu::serve([&](Gpu& gpu) {
    require(attributes != nullptr);
    const HostBlock* block = gpu.host.find(address_of(pointer));
    const bool on_device = allocation_at(gpu.memory, address_of(pointer)) != nullptr;
    void* same = const_cast<void*>(pointer);
    *attributes = {block != nullptr ? (block->managed ? cudaMemoryTypeManaged : cudaMemoryTypeHost)
                   : on_device      ? cudaMemoryTypeDevice
                                    : cudaMemoryTypeUnregistered,
                   0, on_device ? same : nullptr, block != nullptr || !on_device ? same : nullptr};
  });
}

cudaError_t cudaMemGetInfo(size_t* free, size_t* total) {
  return Gpu::serve([&](Gpu& gpu) {
    if (free != nullptr) *free = gpu.free_bytes();
    if (total != nullptr) *total = gpu.preset->dram.bytes;
  });
}

// Managed memory is always where it is needed, so hints about it change nothing.
cudaError_t cudaMemAdvise(const void* pointer, size_t, cudaMemoryAdvise, int) {
  return Gpu::serve([&](Gpu& gpu) { require(gpu.host.find(address_of(pointer)) != nullptr); });
}
cudaError_t cudaMemPrefetchAsync(const void* pointer, size_t bytes, int device, cudaStream_t) {
  return cudaMemAdvise(pointer, bytes, cudaMemAdviseSetPreferredLocation, device);
}
cudaError_t cudaStreamAttachMemAsync(cudaStream_t stream, void* pointer, size_t bytes, unsigned) {
  return cudaMemPrefetchAsync(pointer, bytes, 0, stream);
}

cudaError_t cudaMemsetAsync(void* to, int value, size_t bytes, cudaStream_t stream) {
  return Gpu::serve([&](Gpu& gpu) { gpu.set(address_of(to), value, bytes, stream); });
}
cudaError_t cudaMemset(void* to, int value, size_t bytes) {
  return cudaMemsetAsync(to, value, bytes, nullptr);
}
cudaError_t cudaMemset2D(void* to, size_t pitch, int value, size_t row_bytes, size_t rows) {
  return Gpu::serve([&](Gpu& gpu) { gpu.set(address_of(to), value, row_bytes, nullptr, rows, pitch); });
}
cudaError_t cudaMemset3D(cudaPitchedPtr to, int value, cudaExtent extent) {
  return Gpu::serve([&](Gpu& gpu) {
    for (std::size_t z = 0; z < extent.depth; ++z)
      gpu.set(address_of(to.ptr) + z * to.ysize * to.pitch, value, extent.width, nullptr, extent.height,
              to.pitch);
  });
}

cudaError_t cudaMemcpy(void* to, const void* from, size_t bytes, cudaMemcpyKind kind) {
  return serve_copy({address_of(to), address_of(from), bytes, kind});
}
cudaError_t cudaMemcpyAsync(void* to, const void* from, size_t bytes, cudaMemcpyKind kind,
                            cudaStream_t stream) {
  return serve_copy({address_of(to), address_of(from), bytes, kind, stream});
}
cudaError_t cudaMemcpy2D(void* to, size_t to_pitch, const void* from, size_t from_pitch, size_t row_bytes,
                         size_t rows, cudaMemcpyKind kind) {
  return serve_copy(
      {address_of(to), address_of(from), row_bytes, kind, std::nullopt, rows, to_pitch, from_pitch});
}
cudaError_t cudaMemcpy2DAsync(void* to, size_t to_pitch, const void* from, size_t from_pitch,
                              size_t row_bytes, size_t rows, cudaMemcpyKind kind, cudaStream_t stream) {
  return serve_copy({address_of(to), address_of(from), row_bytes, kind, stream, rows, to_pitch, from_pitch});
}
cudaError_t cudaMemcpy3D(const cudaMemcpy3DParms* copy) { return copy_volume(copy, std::nullopt); }
cudaError_t cudaMemcpy3DAsync(const cudaMemcpy3DParms* copy, cudaStream_t stream) {
  return copy_volume(copy, stream);
}

cudaError_t cudaMemcpyToSymbol(const void* symbol, const void* from, size_t bytes, size_t offset,
                               cudaMemcpyKind kind) {
  return copy_with_symbol(symbol, offset, true, {0, address_of(from), bytes, kind});
}
cudaError_t cudaMemcpyToSymbolAsync(const void* symbol, const void* from, size_t bytes, size_t offset,
                                    cudaMemcpyKind kind, cudaStream_t stream) {
  return copy_with_symbol(symbol, offset, true, {0, address_of(from), bytes, kind, stream});
}
cudaError_t cudaMemcpyFromSymbol(void* to, const void* symbol, size_t bytes, size_t offset,
                                 cudaMemcpyKind kind) {
  return copy_with_symbol(symbol, offset, false, {address_of(to), 0, bytes, kind});
}
cudaError_t cudaMemcpyFromSymbolAsync(void* to, const void* symbol, size_t bytes, size_t offset,
                                      cudaMemcpyKind kind, cudaStream_t stream) {
  return copy_with_symbol(symbol, offset, false, {address_of(to), 0, bytes, kind, stream});
}
cudaError_t cudaGetSymbolAddress(void** pointer, const void* symbol) {
  return hand_out(pointer, [&](Gpu& gpu) { return gpu.variable(symbol).start; });
}
cudaError_t cudaGetSymbolSize(size_t* bytes, const void* symbol) {
  return Gpu::serve([&](Gpu& gpu) {
    require(bytes != nullptr);
    *bytes = gpu.variable(symbol).bytes;
  });
}

cudaError_t cudaMallocArray(cudaArray_t* array, const cudaChannelFormatDesc* format, size_t width,
                            size_t height, unsigned) {
  return Gpu::serve([&](Gpu& gpu) {
    require(array != nullptr && format != nullptr && width > 0 && std::max(width, height) <= 1U << 27);
    const std::uint64_t row_bytes = width * texel_bytes(texel_format(*format));
    *array = new cudaArray{gpu.allocate(row_bytes * std::max<size_t>(height, 1)), *format, width, height,
                           row_bytes};
  });
}
cudaError_t cudaFreeArray(cudaArray_t array) {
  const std::unique_ptr<cudaArray> owned(array);
  return cudaFree(array != nullptr ? reinterpret_cast<void*>(array->data) : nullptr);
}
cudaError_t cudaMemcpyToArray(cudaArray_t array, size_t x_bytes, size_t y, const void* from, size_t bytes,
                              cudaMemcpyKind kind) {
  return copy_with_array(array, x_bytes, y, true, {0, address_of(from), bytes, kind});
}
cudaError_t cudaMemcpy2DToArray(cudaArray_t array, size_t x_bytes, size_t y, const void* from,
                                size_t from_pitch, size_t row_bytes, size_t rows, cudaMemcpyKind kind) {
  return copy_with_array(array, x_bytes, y, true,
                         {0, address_of(from), row_bytes, kind, std::nullopt, rows, 0, from_pitch});
}
cudaError_t cudaMemcpy2DFromArray(void* to, size_t to_pitch, cudaArray_const_t array, size_t x_bytes,
                                  size_t y, size_t row_bytes, size_t rows, cudaMemcpyKind kind) {
  return copy_with_array(array, x_bytes, y, false,
                         {address_of(to), 0, row_bytes, kind, std::nullopt, rows, to_pitch});
}

cudaError_t cudaCreateTextureObject(cudaTextureObject_t* handle, const cudaResourceDesc* resource,
                                    const cudaTextureDesc* description, const cudaResourceViewDesc*) {
  return Gpu::serve([&](Gpu& gpu) {
    require(handle != nullptr && resource != nullptr && description != nullptr);
    Texture texture = texture_over(*resource);
    if (HostBlock* block = gpu.host.find(texture.data))
      texture.data += gpu.device_address_of(*block) - block->host.start;
    const std::uint64_t reach = std::uint64_t{texture.pitch} * (std::max(texture.height, 1U) - 1) +
                                texture.width * texel_bytes(texture);
    require(allocation_at(gpu.memory, texture.data) != nullptr &&
            allocation_at(gpu.memory, texture.data + reach) != nullptr);
    texture.reads_normalised =
        description->readMode == cudaReadModeNormalizedFloat && !is_float(texture.scalar);
    texture.sampler = sampler_for(*description, resource->resType == cudaResourceTypeLinear);
    *handle = gpu.memory.add_texture(texture);
  });
}
cudaError_t cudaDestroyTextureObject(cudaTextureObject_t handle) {
  return Gpu::serve([&](Gpu& gpu) { require(handle == 0 || gpu.memory.texture(handle) != nullptr); });
}
