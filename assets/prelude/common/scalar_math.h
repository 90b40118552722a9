// The scalar built-in functions behind OpenCL's and Metal's, as their specifications define them.
#pragma once

#include "lanewise.h"
#include "libdevice.h"

namespace __ww::scalar {

#define __WW_OF_1(name, ...) template <class T> __WW_DEVICE constexpr T name(T x) { return __VA_ARGS__; }
#define __WW_OF_2(name, ...) template <class T> __WW_DEVICE constexpr T name(T x, T y) { return __VA_ARGS__; }
#define __WW_OF_3(name, ...) template <class T> __WW_DEVICE constexpr T name(T x, T y, T z) { return __VA_ARGS__; }

#define __WW_SUPPLIED_1(name) __WW_OF_1(name, sizeof(T) == 8 ? T(__nv_##name(x)) : T(__nv_##name##f(x)))
#define __WW_SUPPLIED_2(name) __WW_OF_2(name, sizeof(T) == 8 ? T(__nv_##name(x, y)) : T(__nv_##name##f(x, y)))
__WW_UNARY_MATH(__WW_SUPPLIED_1)
__WW_BINARY_MATH(__WW_SUPPLIED_2)

#define __WW_ONE_INSTRUCTION(X) X(sqrt) X(floor) X(ceil) X(trunc) X(rint) X(round)
#define __WW_ELEMENTWISE(name) __WW_OF_1(name, __builtin_elementwise_##name(x))
__WW_ONE_INSTRUCTION(__WW_ELEMENTWISE)
__WW_OF_1(fabs, __builtin_elementwise_abs(x))
__WW_OF_1(rsqrt, sizeof(T) == 8 ? T(1 / sqrt(x)) : T(__nvvm_rsqrt_approx_f(x)))
__WW_OF_2(copysign, __builtin_elementwise_copysign(x, y))
__WW_OF_2(fmin, __builtin_elementwise_min(x, y))
__WW_OF_2(fmax, __builtin_elementwise_max(x, y))
__WW_OF_3(fma, __builtin_elementwise_fma(x, y, z))
__WW_OF_3(mad, fma(x, y, z))
__WW_OF_2(min, __is_integral(T) ? (y < x ? y : x) : T(fmin<at_least_float<real<T>>>(x, y)))
__WW_OF_2(max, __is_integral(T) ? (x < y ? y : x) : T(fmax<at_least_float<real<T>>>(x, y)))
__WW_OF_3(clamp, min(max(x, y), z))

constexpr double kPi = 3.14159265358979323846L;
__WW_OF_1(acospi, acos(x) / T(kPi))
__WW_OF_1(asinpi, asin(x) / T(kPi))
__WW_OF_1(atanpi, atan(x) / T(kPi))
__WW_OF_2(atan2pi, atan2(x, y) / T(kPi))
__WW_OF_1(tanpi, sinpi(x) / cospi(x))
__WW_OF_1(degrees, x * T(180 / kPi))
__WW_OF_1(radians, x * T(kPi / 180))
__WW_OF_2(maxmag, fabs(x) > fabs(y) ? x : fabs(y) > fabs(x) ? y : fmax(x, y))
__WW_OF_2(minmag, fabs(x) < fabs(y) ? x : fabs(y) < fabs(x) ? y : fmin(x, y))
__WW_OF_2(powr, x < 0 || x != x || y != y || (y == 0 && (x == 0 || __builtin_isinf(x))) || (x == 1 && __builtin_isinf(y))
                    ? T(__builtin_nanf("")) : pow(fabs(x), y))
__WW_OF_1(sign, x > 0 ? T(1) : x < 0 ? T(-1) : x == 0 ? x : T(0))
__WW_OF_2(step, y < x ? T(0) : T(1))
__WW_OF_3(mix, x + (y - x) * z)
template <class T> __WW_DEVICE T smoothstep(T low, T high, T x) {
  const T t = clamp<T>((x - low) / (high - low), 0, 1);
  return t * t * (3 - 2 * t);
}

template <class T> __WW_DEVICE T ldexp(T x, int n) { return sizeof(T) == 8 ? T(__nv_ldexp(x, n)) : T(__nv_ldexpf(x, n)); }
template <class T> __WW_DEVICE int ilogb(T x) { return x != x ? __INT_MAX__ : sizeof(T) == 8 ? __nv_ilogb(x) : __nv_ilogbf(x); }
template <class T> __WW_DEVICE int exponent_of(T x) { return x == 0 || !__builtin_isfinite(x) ? 0 : ilogb(x) + 1; }
__WW_OF_1(mantissa_of, ldexp(x, -exponent_of(x)))
__WW_OF_1(fraction_of, copysign(__builtin_isinf(x) ? T(0) : x - trunc(x), x))
template <class T> __WW_DEVICE T fract(T x) {
  const T below_one = __builtin_bit_cast(T, bits<sizeof(T)>(__builtin_bit_cast(bits<sizeof(T)>, T(1)) - 1));
  return x != x || x == 0 ? x : __builtin_isinf(x) ? copysign(T(0), x) : fmin(T(x - floor(x)), below_one);
}
// A half has coarser steps than the float in which other functions compute it.
template <class T> __WW_DEVICE T next_value(T x, T y) {
  if constexpr (sizeof(T) > 2) return nextafter(x, y);
  const auto word = __builtin_bit_cast(bits<sizeof(T)>, x);
  if (x != x || y != y || x == y) return x != x ? x : y;
  return __builtin_bit_cast(T, bits<sizeof(T)>(x == 0 ? (y < 0 ? 0x8001 : 1) : (x < y) == (x > 0) ? word + 1 : word - 1));
}

// The fast forms, which run on the special function unit.
#define __WW_FAST_MATH(X) X(cos) X(divide) X(exp) X(exp2) X(exp10) X(log) X(log2) X(log10) X(powr) X(recip) X(rsqrt) X(sin) X(sqrt) X(tan)
__WW_OF_1(native_sin, __nvvm_sin_approx_f(x))
__WW_OF_1(native_cos, __nvvm_cos_approx_f(x))
__WW_OF_2(native_divide, __nvvm_div_approx_f(x, y))
__WW_OF_1(native_recip, native_divide<T>(1, x))
__WW_OF_1(native_tan, native_divide(native_sin(x), native_cos(x)))
__WW_OF_1(native_exp2, __nvvm_ex2_approx_f(x))
__WW_OF_1(native_exp, native_exp2(x * 1.4426950408889634f))
__WW_OF_1(native_exp10, native_exp2(x * 3.321928094887362f))
__WW_OF_1(native_log2, __nvvm_lg2_approx_f(x))
__WW_OF_1(native_log, native_log2(x) * 0.6931471805599453f)
__WW_OF_1(native_log10, native_log2(x) * 0.3010299956639812f)
__WW_OF_2(native_powr, native_exp2(y * native_log2(x)))
__WW_OF_1(native_rsqrt, __nvvm_rsqrt_approx_f(x))
__WW_OF_1(native_sqrt, __nvvm_sqrt_approx_f(x))
__WW_OF_2(divide, x / y)
__WW_OF_1(recip, 1 / x)

template <class T> using unsigned_of = bits<sizeof(T)>;
template <class T> constexpr int kBits = 8 * sizeof(T);
template <class T> constexpr T kMost = T(unsigned_of<T>(~0ul) >> __is_signed(T));
template <class T> constexpr T kLeast = T(~kMost<T>);

// Between whole types.
template <class To, class T> __WW_DEVICE To saturate_to(T x) {
  if (x < 0) return long(x) < long(kLeast<To>) ? kLeast<To> : To(x);
  return (unsigned long)x > (unsigned long)kMost<To> ? kMost<To> : To(x);
}
template <class T> __WW_DEVICE unsigned_of<T> abs_diff(T x, T y) {
  return x > y ? unsigned_of<T>(x) - unsigned_of<T>(y) : unsigned_of<T>(y) - unsigned_of<T>(x);
}
__WW_OF_2(add_sat, y > 0 ? (x > kMost<T> - y ? kMost<T> : x + y) : (x < kLeast<T> - y ? kLeast<T> : x + y))
__WW_OF_2(sub_sat, y > 0 ? (x < kLeast<T> + y ? kLeast<T> : x - y) : (x > kMost<T> + y ? kMost<T> : x - y))
__WW_OF_2(hadd, (x & y) + ((x ^ y) >> 1))
__WW_OF_2(rhadd, (x | y) - ((x ^ y) >> 1))
__WW_OF_1(clz, __builtin_clzg(unsigned_of<T>(x), kBits<T>))
__WW_OF_1(ctz, __builtin_ctzg(unsigned_of<T>(x), kBits<T>))
__WW_OF_1(popcount, __builtin_popcountg(unsigned_of<T>(x)))
__WW_OF_2(rotate, unsigned_of<T>(x) << (y & (kBits<T> - 1)) | unsigned_of<T>(x) >> (-unsigned(y) & (kBits<T> - 1)))
__WW_OF_2(mul24, __is_signed(T) ? __nvvm_mul24_i(x, y) : __nvvm_mul24_ui(x, y))
__WW_OF_3(mad24, unsigned(mul24(x, y)) + z)
template <class T> __WW_DEVICE T mul_hi(T x, T y) {
  if constexpr (sizeof(T) == 8) return __is_signed(T) ? __nvvm_mulhi_ll(x, y) : __nvvm_mulhi_ull(x, y);
  else if constexpr (sizeof(T) == 4) return __is_signed(T) ? __nvvm_mulhi_i(x, y) : __nvvm_mulhi_ui(x, y);
  else return unsigned(x) * unsigned(y) >> kBits<T>;
}
__WW_OF_3(mad_hi, unsigned_of<T>(mul_hi(x, y)) + unsigned_of<T>(z))
template <class T> __WW_DEVICE T mad_sat(T x, T y, T z) {
  if constexpr (sizeof(T) < 8) {
    return saturate_to<T>(either<__is_signed(T), long, unsigned long>(x) * y + z);
  } else {
    const unsigned long low = (unsigned long)x * y + z;
    const T high = mul_hi(x, y) + (low < (unsigned long)z) - (z < 0);
    return high == (T(low) < 0 ? T(-1) : T(0)) ? T(low) : high < 0 ? kLeast<T> : kMost<T>;
  }
}

}  // namespace __ww::scalar
