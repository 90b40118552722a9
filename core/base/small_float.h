// The 16-bit float formats, converted exactly to and from double.
#pragma once

#include <cstdint>

namespace warpwalk {

enum class Rounding : std::uint8_t { Nearest, Zero, Down, Up };

struct SmallFloat {
  int exponent_bits, fraction_bits;
};
inline constexpr SmallFloat kHalf{5, 10};
inline constexpr SmallFloat kBrainFloat{8, 7};

double widen(std::uint16_t bits, SmallFloat format);
// Every NaN becomes 0x7fff, as on NVIDIA's hardware.
std::uint16_t narrow(double value, SmallFloat format, Rounding rounding = Rounding::Nearest);

}  // namespace warpwalk
