// What a `cudaArray_t` points at: packed rows in device memory.
#pragma once

#include "assets/prelude/cuda/cuda_runtime_api.h"
#include "core/base/types.h"

struct cudaArray {
  warpwalk::Address data;
  cudaChannelFormatDesc format;
  std::uint64_t width, height, depth, row_bytes;  // A side that it lacks is 0.
};
