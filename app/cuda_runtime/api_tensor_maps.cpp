// The part of the CUDA driver that encodes tensor maps, and the runtime's way of finding it.
#include <cstring>

#include "app/cuda_runtime/gpu.h"
#include "assets/prelude/cuda/cuda.h"
#include "core/exec/tensor_map.h"
#include "core/preset/features.h"

using namespace warpwalk;
using namespace warpwalk::runtime;

CUresult cuInit(unsigned) { return CUDA_SUCCESS; }

CUresult cuGetErrorName(CUresult error, const char** text) {
  *text = error == CUDA_SUCCESS               ? "CUDA_SUCCESS"
          : error == CUDA_ERROR_NOT_SUPPORTED ? "CUDA_ERROR_NOT_SUPPORTED"
                                              : "CUDA_ERROR_INVALID_VALUE";
  return CUDA_SUCCESS;
}

CUresult cuGetErrorString(CUresult error, const char** text) {
  *text = cudaGetErrorString(static_cast<cudaError_t>(error));
  return CUDA_SUCCESS;
}

CUresult cuTensorMapEncodeTiled(CUtensorMap* map, CUtensorMapDataType type, cuuint32_t dimensions,
                                void* address, const cuuint64_t* sizes, const cuuint64_t* strides,
                                const cuuint32_t* box, const cuuint32_t* steps,
                                CUtensorMapInterleave interleave, CUtensorMapSwizzle swizzle,
                                CUtensorMapL2promotion, CUtensorMapFloatOOBfill fill) {
  constexpr std::uint8_t kElementBytes[] = {1, 2, 4, 4, 8, 8,
                                            2, 4, 8, 2, 4};  // TF32, which is rounded, follows.
  const cudaError_t before = Gpu::last_error();              // The driver's errors are not the runtime's.
  const cudaError_t result = Gpu::serve([&](Gpu& gpu) {
    require_result(map);
    require(sizes != nullptr && box != nullptr && steps != nullptr && (dimensions < 2 || strides != nullptr),
            "one of its arrays is null");
    require(dimensions <= TensorMap::kMostDimensions && swizzle <= CU_TENSOR_MAP_SWIZZLE_128B,
            "it has over 5 dimensions, or an unknown swizzle");
    if (!gpu.preset->has(Feature::BulkCopies))
      throw ApiError{cudaErrorNotSupported, missing_feature_cause(*gpu.preset, Feature::BulkCopies)};
    require(interleave == CU_TENSOR_MAP_INTERLEAVE_NONE && type < std::size(kElementBytes),
            "Warpwalk has no interleaved maps, and none of TF32", cudaErrorNotSupported);
    TensorMap made{
        .dimensions = static_cast<std::uint8_t>(dimensions),
        .element_bytes = kElementBytes[type],
        .swizzle_bytes = static_cast<std::uint8_t>(swizzle == CU_TENSOR_MAP_SWIZZLE_NONE ? 0 : 16 << swizzle),
        .fills_with_nan = fill != CU_TENSOR_MAP_FLOAT_OOB_FILL_NONE,
        .base = address_of(address)};
    for (unsigned at = 0; at < dimensions; ++at) {
      made.sizes[at] = sizes[at];
      made.strides[at] = at > 0 ? strides[at - 1] : made.element_bytes;
      made.box[at] = box[at];
      made.steps[at] = std::min(steps[at], 255U);
    }
    require(made.flaw() == nullptr, made.flaw());
    std::memcpy(map, &made, sizeof made);
  });
  Gpu::last_error() = before;
  return static_cast<CUresult>(result);
}

cudaError_t cudaGetDriverEntryPointByVersion(const char* name, void** function, unsigned, unsigned long long,
                                             cudaDriverEntryPointQueryResult* status) {
  return Gpu::serve([&](Gpu&) {
    require_result(function);
    require(name != nullptr, "the function's name is null");
    const bool is_known = std::string_view(name) == "cuTensorMapEncodeTiled";
    *function = is_known ? reinterpret_cast<void*>(&cuTensorMapEncodeTiled) : nullptr;
    if (status != nullptr)
      *status = is_known ? cudaDriverEntryPointSuccess : cudaDriverEntryPointSymbolNotFound;
  });
}

cudaError_t cudaGetDriverEntryPoint(const char* name, void** function, unsigned long long flags,
                                    cudaDriverEntryPointQueryResult* status) {
  return cudaGetDriverEntryPointByVersion(name, function, 0, flags, status);
}
