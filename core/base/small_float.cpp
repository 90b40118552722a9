#include "core/base/small_float.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace warpwalk {
namespace {

constexpr unsigned kSignBit = 0x8000;

int bias_of(SmallFloat format) { return (1 << (format.exponent_bits - 1)) - 1; }
unsigned infinity_of(SmallFloat format) { return ((1U << format.exponent_bits) - 1) << format.fraction_bits; }

}  // namespace

double widen(std::uint16_t bits, SmallFloat format) {
  const unsigned magnitude = bits & ~kSignBit, one = 1U << format.fraction_bits;
  if (magnitude > infinity_of(format)) return std::numeric_limits<double>::quiet_NaN();
  const int exponent = static_cast<int>(magnitude >> format.fraction_bits);
  const unsigned fraction = (magnitude & (one - 1)) | (exponent > 0 ? one : 0);
  const double value =
      magnitude == infinity_of(format)
          ? std::numeric_limits<double>::infinity()
          : std::ldexp(fraction, std::max(exponent, 1) - bias_of(format) - format.fraction_bits);
  return (bits & kSignBit) != 0 ? -value : value;
}

std::uint16_t narrow(double value, SmallFloat format, Rounding rounding) {
  if (std::isnan(value)) return 0x7fff;
  const unsigned sign = std::signbit(value) ? kSignBit : 0;
  if (std::isinf(value)) return sign | infinity_of(format);
  if (value == 0) return sign;

  const bool nearest = rounding == Rounding::Nearest;
  const bool away = rounding == (sign != 0 ? Rounding::Down : Rounding::Up);
  const int exponent = std::max(std::ilogb(value), 1 - bias_of(format));
  const double steps = std::ldexp(std::fabs(value), format.fraction_bits - exponent);
  const double whole = nearest ? std::nearbyint(steps) : away ? std::ceil(steps) : std::floor(steps);
  // The leading one of `whole` carries into the exponent field, which also covers rounding up to a power of
  // two.
  const unsigned magnitude = (static_cast<unsigned>(exponent + bias_of(format) - 1) << format.fraction_bits) +
                             static_cast<unsigned>(whole);
  return sign | std::min(magnitude, infinity_of(format) - (nearest || away ? 0 : 1));
}

}  // namespace warpwalk
