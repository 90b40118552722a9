#include "core/exec/rounding.h"

#include <array>
#include <bit>

namespace warpwalk {
namespace {

static_assert(std::numeric_limits<long double>::digits >= 54 &&
              std::numeric_limits<long double>::min_exponent < 2 * -1074);

// Two halves of at most 27 bits, so that a long double holds the product of any two.
std::array<long double, 2> halves_of(double value) {
  const auto high = std::bit_cast<double>(std::bit_cast<std::uint64_t>(value) >> 27 << 27);
  return {high, value - high};
}

}  // namespace

// The sum is kept as parts that do not overlap, smallest first (Shewchuk, Adaptive Precision Floating-Point
// Arithmetic, 1997). The largest part then has the sign of the whole.
int exact_sign(double a, double b, double c, double d) {
  const auto [a_high, a_low] = halves_of(a);
  const auto [b_high, b_low] = halves_of(b);
  std::array<long double, 6> parts{};
  std::size_t count = 0;
  for (long double term :
       std::array<long double, 6>{a_high * b_high, a_high * b_low, a_low * b_high, a_low * b_low, c, d}) {
    if (term == 0) continue;
    for (std::size_t at = 0; at < count; ++at) {
      const long double sum = term + parts[at], taken = sum - term;
      parts[at] = (term - (sum - taken)) + (parts[at] - taken);
      term = sum;
    }
    parts[count++] = term;
  }
  while (count > 0 && parts[count - 1] == 0) --count;
  return count == 0 ? 0 : parts[count - 1] > 0 ? 1 : -1;
}

double rounded_to_whole(double value, Rounding rounding) {
  return rounding == Rounding::Zero   ? std::trunc(value)
         : rounding == Rounding::Down ? std::floor(value)
         : rounding == Rounding::Up   ? std::ceil(value)
                                      : std::nearbyint(value);
}

}  // namespace warpwalk
