// The CUDA runtime's functions for arrays, textures and surfaces.
#include <algorithm>

#include "app/cuda_runtime/gpu.h"
#include "app/cuda_runtime/texture_array.h"

using namespace warpwalk;
using namespace warpwalk::runtime;

namespace {

Texture texel_format(const cudaChannelFormatDesc& format) {
  Texture texture;
  texture.channels = (format.x != 0) + (format.y != 0) + (format.z != 0) + (format.w != 0);
  const char kind = format.f == cudaChannelFormatKindFloat    ? 'f'
                    : format.f == cudaChannelFormatKindSigned ? 'i'
                                                              : 'u';
  const std::optional<Scalar> scalar = scalar_named(kind + std::to_string(format.x));
  require(scalar && format.x <= 32 && texture.channels != 3 &&
              format.x + format.y + format.z + format.w == format.x * static_cast<int>(texture.channels),
          "a texel has 1, 2 or 4 equal channels, of 8, 16 or 32 bits", cudaErrorInvalidChannelDescriptor);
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
    require(width > 0 && std::max({width, height, pitch}) <= 1U << 30,
            "the texture has no width, or is too large");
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
  require(resource.resType == cudaResourceTypeArray, "Warpwalk has no mipmapped textures",
          cudaErrorNotSupported);
  const cudaArray* array = resource.res.array.array;
  require(array != nullptr, "the array is null", cudaErrorInvalidResourceHandle);
  Texture texture = sized(array->format, array->data, array->width, array->height, 0);
  texture.depth = static_cast<std::uint32_t>(array->depth);
  return texture;
}

Sampler sampler_for(const cudaTextureDesc& description, bool is_linear_memory) {
  Sampler sampler{description.normalizedCoords != 0, description.filterMode == cudaFilterModeLinear};
  for (int axis = 0; axis < 3; ++axis) {
    const cudaTextureAddressMode mode = description.addressMode[axis];
    // Wrapping and mirroring need normalised coordinates, and become clamping without them.
    sampler.addressing[axis] = is_linear_memory || mode == cudaAddressModeBorder     ? Addressing::Border
                               : mode == cudaAddressModeClamp || !sampler.normalised ? Addressing::Clamp
                               : mode == cudaAddressModeWrap                         ? Addressing::Wrap
                                                                                     : Addressing::Mirror;
  }
  return sampler;
}

// The array stands at that `end` of the request.
cudaError_t copy_with_array(const cudaArray* array, std::size_t x_bytes, std::size_t y,
                            Address CopyRequest::* end, CopyRequest request) {
  return Gpu::serve([&](Gpu& gpu) {
    require(array != nullptr, "the array is null", cudaErrorInvalidResourceHandle);
    require(request.rows == 1 || x_bytes + request.row_bytes <= array->row_bytes,
            "its rows run past the edge of the array");
    request.*end = array->data + y * array->row_bytes + x_bytes;
    (end == &CopyRequest::to ? request.to_pitch : request.from_pitch) = array->row_bytes;
    gpu.copy(request);
  });
}

}  // namespace

cudaError_t cudaMalloc3DArray(cudaArray_t* array, const cudaChannelFormatDesc* format, cudaExtent extent,
                              unsigned) {
  return answer_with(array, [&](Gpu& gpu) {
    const auto [width, height, depth] = extent;
    require(format != nullptr && width > 0 && std::max(width, height) <= 1U << 20 && depth <= 1U << 16,
            "the array has no format or no width, or is too large");
    const std::uint64_t row_bytes = width * texel_bytes(texel_format(*format));
    return new cudaArray{gpu.allocate(row_bytes * std::max<size_t>(height, 1) * std::max<size_t>(depth, 1)),
                         *format,
                         width,
                         height,
                         depth,
                         row_bytes};
  });
}
cudaError_t cudaMallocArray(cudaArray_t* array, const cudaChannelFormatDesc* format, size_t width,
                            size_t height, unsigned flags) {
  return cudaMalloc3DArray(array, format, {width, height, 0}, flags);
}
cudaError_t cudaGetChannelDesc(cudaChannelFormatDesc* format, cudaArray_const_t array) {
  return answer_with(format, [&](Gpu&) {
    require(array != nullptr, "the array is null", cudaErrorInvalidResourceHandle);
    return array->format;
  });
}
cudaError_t cudaFreeArray(cudaArray_t array) {
  const std::unique_ptr<cudaArray> owned(array);
  return cudaFree(array != nullptr ? reinterpret_cast<void*>(array->data) : nullptr);
}
cudaError_t cudaMemcpyToArray(cudaArray_t array, size_t x_bytes, size_t y, const void* from, size_t bytes,
                              cudaMemcpyKind kind) {
  return copy_with_array(array, x_bytes, y, &CopyRequest::to, {0, address_of(from), bytes, kind});
}
cudaError_t cudaMemcpyFromArray(void* to, cudaArray_const_t array, size_t x_bytes, size_t y, size_t bytes,
                                cudaMemcpyKind kind) {
  return copy_with_array(array, x_bytes, y, &CopyRequest::from, {address_of(to), 0, bytes, kind});
}
cudaError_t cudaMemcpy2DToArray(cudaArray_t array, size_t x_bytes, size_t y, const void* from,
                                size_t from_pitch, size_t row_bytes, size_t rows, cudaMemcpyKind kind) {
  return copy_with_array(array, x_bytes, y, &CopyRequest::to,
                         {0, address_of(from), row_bytes, kind, std::nullopt, rows, 0, from_pitch});
}
cudaError_t cudaMemcpy2DFromArray(void* to, size_t to_pitch, cudaArray_const_t array, size_t x_bytes,
                                  size_t y, size_t row_bytes, size_t rows, cudaMemcpyKind kind) {
  return copy_with_array(array, x_bytes, y, &CopyRequest::from,
                         {address_of(to), 0, row_bytes, kind, std::nullopt, rows, to_pitch});
}

cudaError_t cudaCreateTextureObject(cudaTextureObject_t* handle, const cudaResourceDesc* resource,
                                    const cudaTextureDesc* description, const cudaResourceViewDesc*) {
  return Gpu::serve([&](Gpu& gpu) {
    require(handle != nullptr && resource != nullptr && description != nullptr,
            "one of its pointers is null");
    Texture texture = texture_over(*resource);
    if (HostBlock* block = gpu.host.find(texture.data))
      texture.data += gpu.device_address_of(*block) - block->host.start;
    const std::uint64_t reach = std::uint64_t{texture.pitch} * (std::max(texture.height, 1U) - 1) +
                                texture.width * texel_bytes(texture);
    require(allocation_at(gpu.memory, texture.data) != nullptr &&
                allocation_at(gpu.memory, texture.data + reach) != nullptr,
            "the texture does not lie within one allocation on the device");
    texture.reads_normalised =
        description->readMode == cudaReadModeNormalizedFloat && !is_float(texture.scalar);
    texture.sampler = sampler_for(*description, resource->resType == cudaResourceTypeLinear);
    *handle = gpu.memory.add_texture(texture);
  });
}
cudaError_t cudaDestroyTextureObject(cudaTextureObject_t handle) {
  return Gpu::serve([&](Gpu& gpu) {
    require(handle == 0 || gpu.memory.texture(handle) != nullptr, "the texture was never created");
  });
}

cudaError_t cudaCreateSurfaceObject(cudaSurfaceObject_t* handle, const cudaResourceDesc* resource) {
  return answer_with(handle, [&](Gpu& gpu) {
    require(resource != nullptr && resource->resType == cudaResourceTypeArray,
            "a surface needs a `cudaArray`");
    return gpu.memory.add_texture(texture_over(*resource));
  });
}
cudaError_t cudaDestroySurfaceObject(cudaSurfaceObject_t handle) { return cudaDestroyTextureObject(handle); }
