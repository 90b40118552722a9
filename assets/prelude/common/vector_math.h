// The built-in functions that OpenCL and Metal share, for scalars and vectors alike.
#pragma once

#include "scalar_math.h"

namespace __ww::lib {

#define __WW_SHARED_REAL_MATH(X)                                                                              \
  X(fabs) X(rsqrt) X(copysign) X(fmin) X(fmax) X(fma) X(tanpi) X(powr) X(sign) X(step) X(mix) X(smoothstep)   \
  X(atan2) X(fdim) X(fmod) X(hypot) X(pow) X(remainder)
__WW_UNARY_MATH(__WW_LIFT_REAL)
__WW_ONE_INSTRUCTION(__WW_LIFT_REAL)
__WW_SHARED_REAL_MATH(__WW_LIFT_REAL)
__WW_LIFT_SAME(min) __WW_LIFT_SAME(max) __WW_LIFT_SAME(clamp) __WW_LIFT_SAME(hadd) __WW_LIFT_SAME(rhadd)
__WW_LIFT_SAME(clz) __WW_LIFT_SAME(ctz) __WW_LIFT_SAME(popcount) __WW_LIFT_SAME(rotate)
__WW_LIFT_SAME(mul24) __WW_LIFT_SAME(mad24)
__WW_LIFT_MIXED(ldexp) __WW_LIFT_MIXED(ilogb)
__WW_LIFT(nextafter, scalar::next_value(T(x)...))

template <class V> __WW_DEVICE part<V> dot(V a, V b) {
  part<V> sum = at(a, 0) * at(b, 0);
  repeat<count<V> - 1>([&](int i) { sum += at(a, i + 1) * at(b, i + 1); });
  return sum;
}
template <class V> __WW_DEVICE V cross(V a, V b) {
  return build<V>([&](int i) { return i == 3 ? 0 : at(a, (i + 1) % 3) * at(b, (i + 2) % 3) - at(a, (i + 2) % 3) * at(b, (i + 1) % 3); });
}
template <class V> __WW_DEVICE part<V> fast_length(V v) { return lib::sqrt(lib::dot(v, v)); }
template <class V> __WW_DEVICE V fast_normalize(V v) {
  const part<V> square = lib::dot(v, v);
  return v * (square == 0 ? part<V>(1) : lib::rsqrt(square));
}

}  // namespace __ww::lib
