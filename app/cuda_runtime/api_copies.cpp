// The CUDA runtime's functions that copy and fill memory.
#include "app/cuda_runtime/gpu.h"
#include "app/cuda_runtime/texture_array.h"

using namespace warpwalk;
using namespace warpwalk::runtime;

namespace {

void submit_copy(Gpu& gpu, const CopyRequest& request) {
  if (!request.stream) return gpu.copy(request);
  gpu.submit(*request.stream, cudaGraphNodeTypeMemcpy,
             [later = request](Gpu& on, cudaStream_t stream) mutable {
               later.stream = stream;
               on.copy(later);
             });
}

cudaError_t serve_copy(const CopyRequest& request) {
  return Gpu::serve([&](Gpu& gpu) { submit_copy(gpu, request); });
}

// The symbol stands at that `end` of the request.
cudaError_t copy_with_symbol(const void* symbol, std::size_t offset, Address CopyRequest::* end,
                             CopyRequest request) {
  return Gpu::serve([&](Gpu& gpu) {
    const bool to_symbol = end == &CopyRequest::to;
    const Stretch variable = gpu.variable(symbol);
    require(offset <= variable.bytes && request.row_bytes <= variable.bytes - offset,
            "the copy runs past the end of the variable");
    require(request.kind != cudaMemcpyHostToHost &&
                request.kind != (to_symbol ? cudaMemcpyDeviceToHost : cudaMemcpyHostToDevice),
            "its direction does not put the variable on the device", cudaErrorInvalidMemcpyDirection);
    const bool managed = gpu.host.find(address_of(symbol)) != nullptr;
    request.*end = (managed ? address_of(symbol) : variable.start) + offset;
    submit_copy(gpu, request);
  });
}

// Where an array takes part, its x and the copy's width count texels.
void copy_volume(Gpu& gpu, cudaMemcpy3DParms copy, std::optional<cudaStream_t> stream) {
  const cudaExtent extent = copy.extent;
  const auto as_pitched = [&](const cudaArray* array, cudaPos& at, cudaPitchedPtr& side) {
    if (array == nullptr) return;
    side = {reinterpret_cast<void*>(array->data), array->row_bytes, array->width,
            std::max<std::size_t>(array->height, 1)};
    require(at.x + extent.width <= side.xsize && at.y + extent.height <= side.ysize,
            "the copy runs past the edge of the array");
    at.x *= array->row_bytes / array->width;
    copy.extent.width = extent.width * (array->row_bytes / array->width);
  };
  as_pitched(copy.srcArray, copy.srcPos, copy.srcPtr);
  as_pitched(copy.dstArray, copy.dstPos, copy.dstPtr);
  const auto slice = [](const cudaPitchedPtr& side, const cudaPos& at, std::size_t z) {
    return address_of(side.ptr) + ((at.z + z) * side.ysize + at.y) * side.pitch + at.x;
  };
  // Whole slices follow each other, and go as one copy.
  const bool whole = extent.height == copy.srcPtr.ysize && extent.height == copy.dstPtr.ysize;
  for (std::size_t z = 0; z < (whole ? 1 : extent.depth); ++z)
    gpu.copy({slice(copy.dstPtr, copy.dstPos, z), slice(copy.srcPtr, copy.srcPos, z), copy.extent.width,
              copy.kind, stream, extent.height * (whole ? extent.depth : 1), copy.dstPtr.pitch,
              copy.srcPtr.pitch});
}

cudaError_t serve_volume(const cudaMemcpy3DParms* copy, std::optional<cudaStream_t> stream) {
  return Gpu::serve([&](Gpu& gpu) {
    require(copy != nullptr, "its parameters are a null pointer");
    stream ? gpu.submit(*stream, cudaGraphNodeTypeMemcpy, work_of_copy(*copy))
           : copy_volume(gpu, *copy, stream);
  });
}

}  // namespace

StreamWork warpwalk::runtime::work_of_copy(const cudaMemcpy3DParms& copy) {
  return [copy](Gpu& gpu, cudaStream_t stream) { copy_volume(gpu, copy, stream); };
}

cudaError_t cudaMemsetAsync(void* to, int value, size_t bytes, cudaStream_t stream) {
  return Gpu::serve([&](Gpu& gpu) {
    gpu.submit(stream, cudaGraphNodeTypeMemset,
               [=](Gpu& on, cudaStream_t in) { on.set(address_of(to), value, bytes, in); });
  });
}
cudaError_t cudaMemset(void* to, int value, size_t bytes) {
  return Gpu::serve([&](Gpu& gpu) { gpu.set(address_of(to), value, bytes, std::nullopt); });
}
cudaError_t cudaMemset2D(void* to, size_t pitch, int value, size_t row_bytes, size_t rows) {
  return Gpu::serve([&](Gpu& gpu) { gpu.set(address_of(to), value, row_bytes, std::nullopt, rows, pitch); });
}
cudaError_t cudaMemset3D(cudaPitchedPtr to, int value, cudaExtent extent) {
  return Gpu::serve([&](Gpu& gpu) {
    for (std::size_t z = 0; z < extent.depth; ++z)
      gpu.set(address_of(to.ptr) + z * to.ysize * to.pitch, value, extent.width, std::nullopt, extent.height,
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
cudaError_t cudaMemcpy3D(const cudaMemcpy3DParms* copy) { return serve_volume(copy, std::nullopt); }
cudaError_t cudaMemcpy3DAsync(const cudaMemcpy3DParms* copy, cudaStream_t stream) {
  return serve_volume(copy, stream);
}

cudaError_t cudaMemcpyToSymbol(const void* symbol, const void* from, size_t bytes, size_t offset,
                               cudaMemcpyKind kind) {
  return copy_with_symbol(symbol, offset, &CopyRequest::to, {0, address_of(from), bytes, kind});
}
cudaError_t cudaMemcpyToSymbolAsync(const void* symbol, const void* from, size_t bytes, size_t offset,
                                    cudaMemcpyKind kind, cudaStream_t stream) {
  return copy_with_symbol(symbol, offset, &CopyRequest::to, {0, address_of(from), bytes, kind, stream});
}
cudaError_t cudaMemcpyFromSymbol(void* to, const void* symbol, size_t bytes, size_t offset,
                                 cudaMemcpyKind kind) {
  return copy_with_symbol(symbol, offset, &CopyRequest::from, {address_of(to), 0, bytes, kind});
}
cudaError_t cudaMemcpyFromSymbolAsync(void* to, const void* symbol, size_t bytes, size_t offset,
                                      cudaMemcpyKind kind, cudaStream_t stream) {
  return copy_with_symbol(symbol, offset, &CopyRequest::from, {address_of(to), 0, bytes, kind, stream});
}
