// OpenCL's math, integer, common, geometric and relational functions, beyond those that Metal shares.
#pragma once

#include "../common/vector_math.h"

namespace __ww::scalar {

// These stay in their own precision, since some chips have no doubles.
template <class T> __WW_DEVICE T pown(T x, int n) { return copysign(pow(fabs(x), T(n)), n % 2 == 0 ? T(1) : x); }
template <class T> __WW_DEVICE T rootn(T x, int n) {
  if (n == 0 || (x < 0 && n % 2 == 0)) return __builtin_nanf("");
  const T guess = pow(fabs(x), 1 / T(n)), error = fabs(x) / pown(guess, n) - 1;
  const T root = __builtin_isfinite(error) ? guess + guess * error / n : guess;  // 1 / n was rounded.
  return n % 2 == 0 ? root : copysign(root, x);
}
// The sign and the low seven bits of the quotient that `remainder` takes.
template <class T> __WW_DEVICE int quotient_of(T x, T y) {
  const T size = fabs(y), rest = fmod(fabs(x), 128 * size), turns = rint(rest / size - remainder(rest, size) / size);
  return turns != turns ? 0 : ((x < 0) != (y < 0) ? -1 : 1) * (int(turns) & 127);
}
template <class T> __WW_DEVICE int gamma_sign(T x) {
  return x == 0 ? copysign(T(1), x) : x < 0 && x != floor(x) && fmod(floor(x), T(2)) != 0 ? -1 : 1;
}
template <class T> __WW_DEVICE auto nan(T code) {
  using Real = either<sizeof(T) == 8, double, either<sizeof(T) == 4, float, _Float16>>;
  return __builtin_bit_cast(Real, T(__builtin_bit_cast(T, Real(__builtin_nanf(""))) | (code & kMost<T> >> 1)));
}
template <class T> __WW_DEVICE unsigned_of<T> abs(T x) { return abs_diff(x, T(0)); }
template <class H, class L> __WW_DEVICE auto upsample(H high, L low) {
  using Wide = bits<2 * sizeof(H)>;
  return Wide(Wide(high) << kBits<H> | low);
}
template <class T> __WW_DEVICE T bitselect(T a, T b, T c) {
  using U = bits<sizeof(T)>;
  const U mask = __builtin_bit_cast(U, c);
  return __builtin_bit_cast(T, U((__builtin_bit_cast(U, a) & ~mask) | (__builtin_bit_cast(U, b) & mask)));
}
template <class T> __WW_DEVICE bool top_bit(T x) { return __builtin_bit_cast(bits<sizeof(T)>, x) >> (kBits<T> - 1); }

}  // namespace __ww::scalar

namespace __ww::lib {

#define __WW_OPENCL_REAL_MATH(X) X(acospi) X(asinpi) X(atanpi) X(atan2pi) X(degrees) X(radians) X(maxmag) X(minmag) X(mad)
#define __WW_OPENCL_INTEGER_MATH(X) X(abs) X(abs_diff) X(add_sat) X(sub_sat) X(mul_hi) X(mad_hi) X(mad_sat) X(bitselect)
#define __WW_FAST_FORMS(name) __WW_LIFT_REAL(native_##name) __WW_LIFT(half_##name, scalar::name(x...))
__WW_OPENCL_REAL_MATH(__WW_LIFT_REAL)
__WW_OPENCL_INTEGER_MATH(__WW_LIFT_SAME)
__WW_FAST_MATH(__WW_FAST_FORMS)
#define __WW_WITH_COUNT(name)                                                                   \
  template <class V, class N> __WW_DEVICE V name(V v, N counts) {                               \
    return each([](auto x, int n) { return part<V>(scalar::name(at_least_float<part<V>>(x), n)); }, v, counts); \
  }
__WW_WITH_COUNT(pown) __WW_WITH_COUNT(rootn) __WW_LIFT_MIXED(nan) __WW_LIFT_MIXED(upsample)

#define __WW_TWO_RESULTS(name, returned, stored)                          \
  template <class V, class P> __WW_DEVICE V name(V v, P* second) {        \
    *second = each([](auto x) { return scalar::stored(x); }, v);          \
    return each([](auto x) { return scalar::returned(x); }, v);           \
  }
__WW_TWO_RESULTS(fract, fract, floor)
__WW_TWO_RESULTS(modf, fraction_of, trunc)
__WW_TWO_RESULTS(frexp, mantissa_of, exponent_of)
__WW_TWO_RESULTS(sincos, sin, cos)
__WW_TWO_RESULTS(lgamma_r, lgamma, gamma_sign)
template <class V, class P> __WW_DEVICE V remquo(V a, V b, P* quotient) {
  *quotient = each([](auto x, auto y) { return scalar::quotient_of(x, y); }, a, b);
  return remainder(a, b);
}

// Unlike the fast forms, these must not overflow or underflow on the way.
template <class V> __WW_DEVICE part<V> length(V v) {
  part<V> size = fabs(at(v, 0));
  repeat<count<V> - 1>([&](int i) { size = hypot(size, at(v, i + 1)); });
  return size;
}
template <class V> __WW_DEVICE V normalize(V v) {
  using T = part<V>;
  T largest = 0;
  repeat<count<V>>([&](int i) { largest = fmax(largest, fabs(at(v, i))); });
  const V scaled = each([&](T x) { return __builtin_isinf(x) ? copysign(T(1), x) : x / largest; }, v);
  return largest == 0 ? v : scaled / fast_length(scaled);
}
template <class V> __WW_DEVICE part<V> distance(V a, V b) { return length(V(a - b)); }
template <class V> __WW_DEVICE part<V> fast_distance(V a, V b) { return fast_length(V(a - b)); }

// True is 1 for a scalar, and all ones in a vector.
#define __WW_RELATION(name, test)                                                      \
  template <class V> __WW_DEVICE auto name(V a, V b = V()) {                           \
    using Truth = either<count<V> == 1, int, bits<sizeof(part<V>)>>;                   \
    return each([](auto x, auto y) { return Truth((test) ? count<V> == 1 ? 1 : -1 : 0); }, a, b); \
  }
__WW_RELATION(isequal, x == y) __WW_RELATION(isnotequal, x != y)
__WW_RELATION(isgreater, x > y) __WW_RELATION(isgreaterequal, x >= y)
__WW_RELATION(isless, x < y) __WW_RELATION(islessequal, x <= y) __WW_RELATION(islessgreater, x < y || x > y)
__WW_RELATION(isordered, x == x && y == y) __WW_RELATION(isunordered, x != x || y != y)
__WW_RELATION(isfinite, __builtin_isfinite(x)) __WW_RELATION(isinf, __builtin_isinf(x))
__WW_RELATION(isnan, x != x) __WW_RELATION(isnormal, __builtin_isnormal(x)) __WW_RELATION(signbit, scalar::top_bit(x))

template <class V> __WW_DEVICE int any(V v) {
  bool found = false;
  repeat<count<V>>([&](int i) { found |= scalar::top_bit(at(v, i)); });
  return found;
}
template <class V> __WW_DEVICE int all(V v) { return !any(V(~v)); }
template <class V, class C> __WW_DEVICE V select(V a, V b, C c) {
  return each([](auto x, auto y, auto z) { return (count<V> == 1 ? z != 0 : scalar::top_bit(z)) ? y : x; }, a, b, c);
}

// Choosing among components keeps the vector in registers, where an index would not.
template <class V, class M> __WW_DEVICE auto shuffle(V v, M mask) {
  return each([&](auto index) {
    part<V> chosen = v[0];
    repeat<count<V>>([&](int i) { chosen = index % count<V> == i ? v[i] : chosen; });
    return chosen;
  }, mask);
}
template <class V, class M> __WW_DEVICE auto shuffle2(V a, V b, M mask) {
  return each([](auto x, auto y, auto index) { return index & count<V> ? y : x; }, shuffle(a, mask), shuffle(b, mask), mask);
}

}  // namespace __ww::lib
