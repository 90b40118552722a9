// A colour with its opacity.
#pragma once

#include <algorithm>
#include <cstdint>

#include "render/canvas/geometry.h"

namespace warpwalk {

struct Color {
  std::uint8_t r = 0, g = 0, b = 0, a = 0;

  static constexpr Color hex(std::uint32_t rgb) {
    return {static_cast<std::uint8_t>(rgb >> 16), static_cast<std::uint8_t>(rgb >> 8),
            static_cast<std::uint8_t>(rgb), 255};
  }
  [[nodiscard]] constexpr Color faded(float opacity) const {
    return {r, g, b, static_cast<std::uint8_t>(a * std::clamp(opacity, 0.F, 1.F))};
  }
  constexpr bool operator==(const Color&) const = default;
};

constexpr Color mix(Color from, Color to, float t) {
  const auto channel = [t](std::uint8_t a, std::uint8_t b) {
    return static_cast<std::uint8_t>(mix(a, b, std::clamp(t, 0.F, 1.F)));
  };
  return {channel(from.r, to.r), channel(from.g, to.g), channel(from.b, to.b), channel(from.a, to.a)};
}

}  // namespace warpwalk
