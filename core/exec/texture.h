// A texture, and how it is sampled.
#pragma once

#include <array>
#include <optional>

#include "core/base/data_type.h"
#include "core/base/types.h"

namespace warpwalk {

enum class Addressing : std::uint8_t { Clamp, Wrap, Mirror, Border };

struct Sampler {
  bool normalised = false;  // Coordinates run from 0 to 1.
  bool linear = false;
  std::array<Addressing, 3> addressing{};  // For x, y and z.

  // As a kernel's sampler argument, or ORed into a texture handle to override its own.
  [[nodiscard]] std::uint64_t bits() const {
    const std::uint64_t fields =
        1 | normalised << 1 | linear << 2 | static_cast<unsigned>(addressing[0]) << 3;
    return fields << 32;
  }
  static std::optional<Sampler> in_handle(std::uint64_t handle) {
    const std::uint64_t fields = handle >> 32;
    if ((fields & 1) == 0) return std::nullopt;
    const auto all = static_cast<Addressing>(fields >> 3 & 3);
    return Sampler{(fields >> 1 & 1) != 0, (fields >> 2 & 1) != 0, {all, all, all}};
  }
};

struct Texture {
  Address data = 0;
  std::uint32_t width = 0, height = 0;  // A height of 0 means one dimension.
  std::uint32_t pitch = 0;              // Bytes from row to row; 0 if they are packed.
  std::uint32_t channels = 1;
  Scalar scalar = Scalar::F32;
  bool reads_normalised = false;  // Integer texels read as floats from 0 (or -1) to 1.
  Sampler sampler;
  std::uint32_t depth = 0;  // Slices, layers or a cube's faces, one after another; 0 if it has none.
};

}  // namespace warpwalk
