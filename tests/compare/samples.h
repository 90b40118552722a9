// A scene and presets that the tests of comparisons share.
#pragma once

#include <string>
#include <vector>

#include "core/preset/load.h"
#include "core/scene/scene_reader.h"

namespace warpwalk {

using Texts = std::vector<std::string>;

inline Scene copy_scene(const std::string& kernel, int offset, int stride) {
  return parse_scene(R"(language: cuda
code: |
  __global__ void copy(float* out, const float* in, int offset, int stride) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    out[i] = in[i * stride + offset];
  }
  __global__ void staged(float* out, const float* in, int offset, int stride) {
    __shared__ float tile[2048];
    tile[threadIdx.x * stride] = in[threadIdx.x];
    __syncthreads();
    out[threadIdx.x] = __shfl_down_sync(~0u, tile[offset], 1);
  }
grid: 2
block: 64
kernel: )" + kernel + "\nargs: {out: {count: 128}, in: {count: 4200}, offset: " +
                         std::to_string(offset) + ", stride: " + std::to_string(stride) + "}",
                     kernel + std::to_string(stride) + ".yaml");
}

inline std::vector<Preset> presets_named(const Texts& ids) {
  std::vector<Preset> presets;
  for (const std::string& id : ids) presets.push_back(load_preset(id));
  return presets;
}

}  // namespace warpwalk
