// CUDA's math library. What is one instruction on a card is that instruction here.
#pragma once

#include "../../common/libdevice.h"

// Spelled as in <math.h>, which may define them again.
#define INFINITY (__builtin_inff ())
#define NAN (__builtin_nanf (""))
#define M_E 2.7182818284590452354
#define M_PI 3.14159265358979323846
#define M_SQRT2 1.41421356237309504880

namespace __ww {
template <class T> using if_whole = when<__is_integral(T), double>;
template <class A, class B>
using if_mixed = when<__is_arithmetic(A) && __is_arithmetic(B) && (!__is_same(A, B) || __is_integral(A)), double>;
}  // namespace __ww

// Defines sinf(float), sin(float) and sin(double); whole numbers count as double.
#define __WW_UNARY(name, single, twice)                                                   \
  __WW_DEVICE float name##f(float x) { return single; }                                   \
  __WW_DEVICE float name(float x) { return single; }                                      \
  __WW_DEVICE double name(double x) { return twice; }                                     \
  template <class T> __WW_DEVICE __ww::if_whole<T> name(T x) { return name(double(x)); }  \
  namespace std { using ::name; using ::name##f; }
#define __WW_BINARY(name, single, twice)                                                  \
  __WW_DEVICE float name##f(float x, float y) { return single; }                          \
  __WW_DEVICE float name(float x, float y) { return single; }                             \
  __WW_DEVICE double name(double x, double y) { return twice; }                           \
  template <class A, class B>                                                             \
  __WW_DEVICE __ww::if_mixed<A, B> name(A x, B y) { return name(double(x), double(y)); }  \
  namespace std { using ::name; using ::name##f; }
#define __WW_SUPPLIED_UNARY(name) __WW_UNARY(name, __nv_##name##f(x), __nv_##name(x))
#define __WW_SUPPLIED_BINARY(name) __WW_BINARY(name, __nv_##name##f(x, y), __nv_##name(x, y))
#define __WW_NATIVE_UNARY(name) __WW_UNARY(name, __builtin_##name##f(x), __builtin_##name(x))
#define __WW_NATIVE_BINARY(name) __WW_BINARY(name, __builtin_##name##f(x, y), __builtin_##name(x, y))

__WW_UNARY_MATH(__WW_SUPPLIED_UNARY)
__WW_BINARY_MATH(__WW_SUPPLIED_BINARY)
#define __WW_CUDA_ONLY_MATH(X) X(erfinv) X(erfcinv) X(erfcx) X(normcdf) X(normcdfinv) X(rcbrt)
// Only with their suffix, since programs use the plain names for variables.
#define __WW_BESSEL(name) __WW_DECLARE_UNARY(name) __WW_DEVICE float name##f(float x) { return __nv_##name##f(x); }
__WW_BESSEL(j0) __WW_BESSEL(j1) __WW_BESSEL(y0) __WW_BESSEL(y1)
__WW_CUDA_ONLY_MATH(__WW_DECLARE_UNARY)
__WW_CUDA_ONLY_MATH(__WW_SUPPLIED_UNARY)
__WW_NATIVE_UNARY(sqrt) __WW_NATIVE_UNARY(fabs) __WW_NATIVE_UNARY(floor) __WW_NATIVE_UNARY(ceil)
__WW_NATIVE_UNARY(trunc) __WW_NATIVE_UNARY(rint) __WW_NATIVE_UNARY(nearbyint) __WW_NATIVE_UNARY(round)
__WW_NATIVE_BINARY(fmin) __WW_NATIVE_BINARY(fmax) __WW_NATIVE_BINARY(copysign)
__WW_UNARY(rsqrt, __nvvm_rsqrt_approx_f(x), 1 / __builtin_sqrt(x))
__WW_BINARY(rhypot, 1 / hypotf(x, y), 1 / hypot(x, y))

// Functions with other signatures, for one type and one suffix.
#define __WW_OTHER_MATH(T, f)                                                                       \
  __WW_DEVICE T fma##f(T x, T y, T z) { return __builtin_elementwise_fma(x, y, z); }                \
  __WW_DEVICE T ldexp##f(T x, int n) { return sizeof(T) == 4 ? T(__nv_ldexpf(x, n)) : T(__nv_ldexp(x, n)); } \
  __WW_DEVICE T scalbn##f(T x, int n) { return ldexp##f(x, n); }                                    \
  __WW_DEVICE int ilogb##f(T x) { return sizeof(T) == 4 ? __nv_ilogbf(x) : __nv_ilogb(x); }         \
  __WW_DEVICE T frexp##f(T x, int* n) {                                                             \
    *n = x == 0 || !__builtin_isfinite(x) ? 0 : ilogb##f(x) + 1;                                    \
    return ldexp##f(x, -*n);                                                                        \
  }                                                                                                 \
  __WW_DEVICE T modf##f(T x, T* whole) {                                                            \
    *whole = trunc(x);                                                                              \
    return copysign(__builtin_isinf(x) ? T(0) : x - trunc(x), x);                                   \
  }                                                                                                 \
  __WW_DEVICE void sincos##f(T x, T* s, T* c) { *s = sin(x), *c = cos(x); }                         \
  __WW_DEVICE void sincospi##f(T x, T* s, T* c) { *s = sinpi(x), *c = cospi(x); }                   \
  __WW_DEVICE long lrint##f(T x) { return rint(x); }                                                \
  __WW_DEVICE long lround##f(T x) { return round(x); }                                              \
  __WW_DEVICE long long llrint##f(T x) { return rint(x); }                                          \
  __WW_DEVICE long long llround##f(T x) { return round(x); }                                        \
  __WW_DEVICE T norm3d##f(T x, T y, T z) { return hypot(hypot(x, y), z); }                          \
  __WW_DEVICE T rnorm3d##f(T x, T y, T z) { return 1 / norm3d##f(x, y, z); }                        \
  __WW_DEVICE T norm4d##f(T x, T y, T z, T w) { return hypot(hypot(x, y), hypot(z, w)); }           \
  namespace std {                                                                                   \
  using ::fma##f, ::ldexp##f, ::scalbn##f, ::ilogb##f, ::frexp##f, ::modf##f, ::lrint##f, ::lround##f, \
      ::llrint##f, ::llround##f;                                                                    \
  }
__WW_OTHER_MATH(float, f)
__WW_OTHER_MATH(float, )
__WW_OTHER_MATH(double, )

#define __WW_CLASSIFY(name)                                        \
  __WW_DEVICE bool name(float x) { return __builtin_##name(x); }   \
  __WW_DEVICE bool name(double x) { return __builtin_##name(x); }  \
  namespace std { using ::name; }
__WW_CLASSIFY(isnan) __WW_CLASSIFY(isinf) __WW_CLASSIFY(isfinite) __WW_CLASSIFY(isnormal) __WW_CLASSIFY(signbit)
__WW_DEVICE float nanf(const char*) { return __builtin_nanf(""); }
__WW_DEVICE double nan(const char*) { return __builtin_nan(""); }

#define __WW_ABS(name, T) __WW_DEVICE T name(T x) { return __builtin_elementwise_abs(x); }
__WW_ABS(abs, int) __WW_ABS(abs, long) __WW_ABS(abs, long long) __WW_ABS(abs, float) __WW_ABS(abs, double)
__WW_ABS(labs, long) __WW_ABS(llabs, long long)
namespace std { using ::abs, ::labs, ::llabs; }

#define __WW_MIN_MAX(prefix, A, B)                                                                         \
  static __WW_BOTH auto prefix##min(A a, B b) { return __builtin_elementwise_min(decltype(a + b)(a), decltype(a + b)(b)); } \
  static __WW_BOTH auto prefix##max(A a, B b) { return __builtin_elementwise_max(decltype(a + b)(a), decltype(a + b)(b)); }
#define __WW_MIN_MAX_PAIR(A, B) __WW_MIN_MAX(, A, A) __WW_MIN_MAX(, A, B) __WW_MIN_MAX(, B, A) __WW_MIN_MAX(, B, B)
__WW_MIN_MAX_PAIR(int, unsigned)
__WW_MIN_MAX_PAIR(long, unsigned long)
__WW_MIN_MAX_PAIR(long long, unsigned long long)
__WW_MIN_MAX_PAIR(float, double)
__WW_MIN_MAX(u, unsigned, unsigned)
__WW_MIN_MAX(ll, long long, long long)
__WW_MIN_MAX(ull, unsigned long long, unsigned long long)

// The fast forms, which run on the special function unit.
__WW_DEVICE float __sinf(float x) { return __nvvm_sin_approx_f(x); }
__WW_DEVICE float __cosf(float x) { return __nvvm_cos_approx_f(x); }
__WW_DEVICE void __sincosf(float x, float* s, float* c) { *s = __sinf(x), *c = __cosf(x); }
__WW_DEVICE float __fdividef(float x, float y) { return __nvvm_div_approx_f(x, y); }
__WW_DEVICE float fdividef(float x, float y) { return x / y; }
__WW_DEVICE float __tanf(float x) { return __fdividef(__sinf(x), __cosf(x)); }
__WW_DEVICE float __expf(float x) { return __nvvm_ex2_approx_f(x * 1.4426950408889634f); }
__WW_DEVICE float __exp10f(float x) { return __nvvm_ex2_approx_f(x * 3.321928094887362f); }
__WW_DEVICE float __log2f(float x) { return __nvvm_lg2_approx_f(x); }
__WW_DEVICE float __logf(float x) { return __log2f(x) * 0.6931471805599453f; }
__WW_DEVICE float __log10f(float x) { return __log2f(x) * 0.3010299956639812f; }
__WW_DEVICE float __powf(float x, float y) { return __nvvm_ex2_approx_f(y * __log2f(x)); }
__WW_DEVICE float __saturatef(float x) { return __nvvm_saturate_f(x); }

// What CUDA adds to the host's math library too. As templates, these give way to a program's own.
#define __WW_ON_HOST(name, value)                                     \
  template <class = void> double name(double x) { return value; }     \
  template <class = void> float name##f(float x) { return name(double(x)); }
__WW_ON_HOST(rsqrt, 1 / __builtin_sqrt(x))
__WW_ON_HOST(rcbrt, 1 / __builtin_cbrt(x))
__WW_ON_HOST(sinpi, __builtin_sin(M_PI * __builtin_remainder(x, 2)))
__WW_ON_HOST(cospi, __builtin_cos(M_PI * __builtin_remainder(x, 2)))
__WW_ON_HOST(normcdf, __builtin_erfc(-x / M_SQRT2) / 2)
