// Rounding towards zero, down and up. It is done in software, since WebAssembly only rounds to nearest.
#pragma once

#include <cmath>
#include <limits>

#include "core/base/small_float.h"

namespace warpwalk {

// A result that is rounded to nearest, and the side of it on which the exact one lies.
template <class T>
struct Nearest {
  T value;
  int side = 0;  // -1, 0 or 1

  [[nodiscard]] T rounded(Rounding rounding) const {
    const bool moves = rounding == Rounding::Up     ? side > 0
                       : rounding == Rounding::Down ? side < 0
                       : rounding == Rounding::Zero ? side != 0 && (side > 0) == std::signbit(value)
                                                    : false;
    return moves ? std::nextafter(value, static_cast<T>(side) * std::numeric_limits<T>::infinity()) : value;
  }
};

// The sign of a * b + c + d, worked out exactly. All must be finite.
int exact_sign(double a, double b, double c, double d = 0);

template <class To, class From>
To narrowed(From value, Rounding rounding) {
  const To nearest = static_cast<To>(value);
  return Nearest<To>{nearest, (value > nearest) - (value < nearest)}.rounded(rounding);
}

template <class T>
T rounded_product_sum(T a, T b, T c, Rounding rounding) {
  const T nearest = std::fma(a, b, c);
  if (!std::isfinite(a) || !std::isfinite(b) || !std::isfinite(c)) return nearest;
  const int side = std::isinf(nearest) ? (nearest > 0 ? -1 : 1) : exact_sign(a, b, c, -nearest);
  // Opposites add up to -0 when rounding down, and otherwise to +0.
  if (nearest == 0 && side == 0 && rounding == Rounding::Down) return -std::fma(-a, b, -c);
  return Nearest<T>{nearest, side}.rounded(rounding);
}

template <class T>
T rounded_product(T a, T b, Rounding rounding) {
  const T zero_like_it = std::signbit(a) == std::signbit(b) ? T{0} : -T{0};
  return rounded_product_sum(a, b, zero_like_it, rounding);
}

template <class T>
T rounded_quotient(T a, T b, Rounding rounding) {
  const T nearest = a / b;
  if (!std::isfinite(a) || !std::isfinite(b) || b == 0) return nearest;
  const int side =
      std::isinf(nearest) ? (nearest > 0 ? -1 : 1) : exact_sign(-nearest, b, a) * (b > 0 ? 1 : -1);
  return Nearest<T>{nearest, side}.rounded(rounding);
}

template <class T>
T rounded_root(T a, Rounding rounding) {
  const T nearest = std::sqrt(a);
  return Nearest<T>{nearest, std::isfinite(nearest) ? exact_sign(-nearest, nearest, a) : 0}.rounded(rounding);
}

double rounded_to_whole(double value, Rounding rounding);

}  // namespace warpwalk
