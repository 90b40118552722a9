// Metal's math, integer, relational, geometric and packing functions.
#pragma once

#include "../../common/vector_math.h"

#define INFINITY __builtin_inff()
#define NAN __builtin_nanf("")
#define HUGE_VALF INFINITY
#define MAXFLOAT FLT_MAX
#define MAXHALF half(65504)
#define HALF_MAX MAXHALF
#define __WW_CONSTANT(name, value) constexpr float name##_F = value; constexpr half name##_H = value;
__WW_CONSTANT(M_E, 2.718281828459045) __WW_CONSTANT(M_LOG2E, 1.442695040888963) __WW_CONSTANT(M_LOG10E, 0.434294481903252)
__WW_CONSTANT(M_LN2, 0.693147180559945) __WW_CONSTANT(M_LN10, 2.302585092994046) __WW_CONSTANT(M_PI, 3.141592653589793)
__WW_CONSTANT(M_PI_2, 1.570796326794897) __WW_CONSTANT(M_PI_4, 0.785398163397448) __WW_CONSTANT(M_1_PI, 0.318309886183791)
__WW_CONSTANT(M_2_PI, 0.636619772367581) __WW_CONSTANT(M_2_SQRTPI, 1.128379167095513)
__WW_CONSTANT(M_SQRT2, 1.414213562373095) __WW_CONSTANT(M_SQRT1_2, 0.707106781186548)

namespace __ww::scalar {
template <class T> __WW_DEVICE T magnitude(T x) {
  if constexpr (__is_integral(T)) return x < 0 ? -x : x;
  else return fabs(x);
}
__WW_OF_1(saturate, clamp<T>(x, 0, 1))
__WW_OF_3(min3, min(min(x, y), z))
__WW_OF_3(max3, max(max(x, y), z))
__WW_OF_3(median3, max(min(x, y), min(max(x, y), z)))
__WW_OF_1(reverse_bits, __builtin_bitreverse64(x) >> (64 - kBits<T>))
template <class T> __WW_DEVICE T extract_bits(T x, unsigned offset, unsigned size) {
  return size == 0 ? 0 : T(unsigned_of<T>(x) << (kBits<T> - offset - size)) >> (kBits<T> - size);
}
template <class T, class U> __WW_DEVICE T insert_bits(T base, U x, unsigned offset, unsigned size) {
  const unsigned long field = size == 0 ? 0 : ~0ul >> (64 - size) << offset;
  return (base & ~field) | ((unsigned long)x << offset & field);
}
}  // namespace __ww::scalar

namespace __ww::lib {

__WW_LIFT(abs, scalar::magnitude(x...)) __WW_LIFT(absdiff, scalar::abs_diff(T(x)...))
__WW_LIFT(addsat, scalar::add_sat(T(x)...)) __WW_LIFT(subsat, scalar::sub_sat(T(x)...))
__WW_LIFT(mulhi, scalar::mul_hi(T(x)...)) __WW_LIFT(madhi, scalar::mad_hi(T(x)...)) __WW_LIFT(madsat, scalar::mad_sat(T(x)...))
__WW_LIFT_SAME(min3) __WW_LIFT_SAME(max3) __WW_LIFT_SAME(median3) __WW_LIFT_SAME(reverse_bits) __WW_LIFT_SAME(fract)
__WW_LIFT_MIXED(extract_bits) __WW_LIFT_MIXED(insert_bits)
__WW_LIFT_REAL(saturate) __WW_LIFT_REAL(divide)
__WW_LIFT(isnan, bool(__builtin_isnan(x...))) __WW_LIFT(isinf, bool(__builtin_isinf(x...)))
__WW_LIFT(isfinite, bool(__builtin_isfinite(x...))) __WW_LIFT(isnormal, bool(__builtin_isnormal(x...)))
__WW_LIFT(signbit, bool(__builtin_signbit(float(x)...)))

#define __WW_TWO_RESULTS(name, returned, stored)                      \
  template <class V, class S> __WW_DEVICE V name(V v, S& second) {    \
    second = S(each([](float x) { return scalar::stored(x); }, v));   \
    return V(each([](float x) { return scalar::returned(x); }, v));   \
  }
__WW_TWO_RESULTS(modf, fraction_of, trunc)
__WW_TWO_RESULTS(frexp, mantissa_of, exponent_of)
__WW_TWO_RESULTS(sincos, sin, cos)

template <class V> __WW_DEVICE bool any(V v) {
  bool found = false;
  repeat<count<V>>([&](int i) { found |= bool(at(v, i)); });
  return found;
}
template <class V> __WW_DEVICE bool all(V v) { return !lib::any(!v); }
template <class A, class B, class C> __WW_DEVICE auto select(A a, B b, C c) {
  using T = part<typename widest<A, B>::type>;
  return each([](T x, T y, bool second) { return second ? y : x; }, a, b, c);
}

template <class V> __WW_DEVICE part<V> length(V v) { return fast_length(v); }
template <class V> __WW_DEVICE part<V> length_squared(V v) { return lib::dot(v, v); }
template <class V> __WW_DEVICE part<V> distance(V a, V b) { return lib::length(a - b); }
template <class V> __WW_DEVICE part<V> distance_squared(V a, V b) { return lib::length_squared(a - b); }
template <class V> __WW_DEVICE V normalize(V v) { return fast_normalize(v); }
template <class V> __WW_DEVICE V reflect(V in, V normal) { return in - 2 * lib::dot(normal, in) * normal; }
template <class V> __WW_DEVICE V faceforward(V normal, V in, V reference) { return lib::dot(reference, in) < 0 ? normal : -normal; }
template <class V> __WW_DEVICE V refract(V in, V normal, exactly<part<V>> eta) {
  const part<V> cosine = lib::dot(normal, in), k = 1 - eta * eta * (1 - cosine * cosine);
  return k < 0 ? V(0) : eta * in - (eta * cosine + lib::sqrt(k)) * normal;
}

#define __WW_PACKING(name, Part, N, least)                                                              \
  __WW_DEVICE uint pack_float_to_##name(metal::vec<float, N> v) {                                       \
    return as_type<uint>(metal::vec<Part, N>(lib::rint(lib::clamp(v, least, 1) * scalar::kMost<Part>))); \
  }                                                                                                     \
  __WW_DEVICE metal::vec<float, N> unpack_##name##_to_float(uint word) {                                \
    return lib::max(metal::vec<float, N>(as_type<metal::vec<Part, N>>(word)) / scalar::kMost<Part>, least); \
  }
__WW_PACKING(unorm4x8, uchar, 4, 0) __WW_PACKING(snorm4x8, signed char, 4, -1)
__WW_PACKING(unorm2x16, ushort, 2, 0) __WW_PACKING(snorm2x16, short, 2, -1)

}  // namespace __ww::lib

namespace metal {

using namespace __ww::lib;
namespace fast { using namespace __ww::lib; }
namespace precise { using namespace __ww::lib; }

template <class T> struct numeric_limits {
  __WW_DEVICE constexpr T max() { return __is_integral(T) ? T(__ww::scalar::kMost<Whole>) : T(sizeof(T) == 2 ? 65504 : FLT_MAX); }
  __WW_DEVICE constexpr T min() { return __is_integral(T) ? lowest() : T(sizeof(T) == 2 ? 0x1p-14f : FLT_MIN); }
  __WW_DEVICE constexpr T lowest() { return __is_integral(T) ? T(__ww::scalar::kLeast<Whole>) : T(-max()); }
  __WW_DEVICE constexpr T epsilon() { return sizeof(T) == 2 ? 0x1p-10f : FLT_EPSILON; }
  __WW_DEVICE constexpr T infinity() { return __is_integral(T) ? T(0) : T(INFINITY); }
  __WW_DEVICE constexpr T quiet_NaN() { return __is_integral(T) ? T(0) : T(NAN); }

 private:
  using Whole = __ww::either<__is_integral(T), T, int>;
};

template <class T, size_t N> struct array {
  T __ww_items[N];
  __WW_MEMBER constexpr T& operator[](size_t i) { return __ww_items[i]; }
  __WW_MEMBER constexpr const T& operator[](size_t i) const { return __ww_items[i]; }
  __WW_DEVICE constexpr size_t size() { return N; }
};

}  // namespace metal
