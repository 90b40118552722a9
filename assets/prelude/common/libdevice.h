// The math functions that the interpreter supplies, under the names of NVIDIA's libdevice.
#pragma once

#define __WW_UNARY_MATH(X)                                                                                  \
  X(acos) X(acosh) X(asin) X(asinh) X(atan) X(atanh) X(cbrt) X(cos) X(cosh) X(cospi) X(erf) X(erfc) X(exp)  \
  X(exp10) X(exp2) X(expm1) X(lgamma) X(log) X(log10) X(log1p) X(log2) X(logb) X(sin) X(sinh) X(sinpi)      \
  X(tan) X(tanh) X(tgamma)
#define __WW_BINARY_MATH(X) X(atan2) X(fdim) X(fmod) X(hypot) X(nextafter) X(pow) X(remainder)

#ifdef __CUDA__
#define __WW_SUPPLIED extern "C" __attribute__((device, nothrow))
#else
#define __WW_SUPPLIED extern "C" __attribute__((nothrow))
#endif
#define __WW_PURE __WW_SUPPLIED __attribute__((const))

#define __WW_DECLARE_UNARY(name) __WW_PURE float __nv_##name##f(float); __WW_PURE double __nv_##name(double);
#define __WW_DECLARE_BINARY(name) \
  __WW_PURE float __nv_##name##f(float, float); __WW_PURE double __nv_##name(double, double);
__WW_UNARY_MATH(__WW_DECLARE_UNARY)
__WW_BINARY_MATH(__WW_DECLARE_BINARY)
__WW_PURE float __nv_ldexpf(float, int);
__WW_PURE double __nv_ldexp(double, int);
__WW_PURE int __nv_ilogbf(float);
__WW_PURE int __nv_ilogb(double);
