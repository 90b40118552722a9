// A preset as `cudaGetDeviceProperties` describes it.
#pragma once

#include "assets/prelude/cuda/cuda_runtime_api.h"
#include "core/preset/preset.h"

namespace warpwalk::runtime {

cudaDeviceProp properties_of(const Preset& preset);

}  // namespace warpwalk::runtime
