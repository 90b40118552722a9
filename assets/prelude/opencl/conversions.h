// OpenCL's convert_ functions, with saturation and the four roundings.
#pragma once

#include "../common/scalar_math.h"

namespace __ww::lib {

enum Rounding { usual, rte, rtz, rtp, rtn };

#define __WW_CVT(To, out, From, in, types)                                                \
  template <Rounding Mode> __WW_DEVICE To rounded(To, From x) {                           \
    either<sizeof(To) == 2, unsigned short, To> y;                                        \
    if constexpr (Mode == rtz) asm("cvt.rz" types " %0, %1;" : "=" out(y) : in(x));       \
    if constexpr (Mode == rtp) asm("cvt.rp" types " %0, %1;" : "=" out(y) : in(x));       \
    if constexpr (Mode == rtn) asm("cvt.rm" types " %0, %1;" : "=" out(y) : in(x));       \
    return __builtin_bit_cast(To, y);                                                     \
  }
#define __WW_CVT_WHOLE(To, out, type) \
  __WW_CVT(To, out, long, "l", type ".s64") __WW_CVT(To, out, unsigned long, "l", type ".u64")
__WW_CVT_WHOLE(_Float16, "h", ".f16") __WW_CVT_WHOLE(float, "f", ".f32") __WW_CVT_WHOLE(double, "d", ".f64")
__WW_CVT(_Float16, "h", float, "f", ".f16.f32")
__WW_CVT(_Float16, "h", double, "d", ".f16.f64")
__WW_CVT(float, "f", double, "d", ".f32.f64")

template <class To, bool Saturate, Rounding Mode, class T> __WW_DEVICE To convert_one(T x) {
  using namespace scalar;
  if constexpr (__is_integral(To) && __is_integral(T)) {
    return Saturate ? saturate_to<To>(x) : To(x);
  } else if constexpr (__is_integral(To)) {
    const at_least_float<T> wide = x;
    const auto whole = Mode == rte ? scalar::rint(wide) : Mode == rtp ? scalar::ceil(wide) : Mode == rtn ? scalar::floor(wide) : wide;
    if (!Saturate) return To(whole);
    return whole != whole ? 0 : whole <= kLeast<To> ? kLeast<To> : whole >= kMost<To> ? kMost<To> : To(whole);
  } else if constexpr (Mode == usual || Mode == rte || (!__is_integral(T) && sizeof(To) >= sizeof(T))) {
    return To(x);
  } else {
    return rounded<Mode>(To(), either<!__is_integral(T), T, either<__is_signed(T), long, unsigned long>>(x));
  }
}
template <class To, bool Saturate, Rounding Mode, class V> __WW_DEVICE auto convert(V v) {
  return each([](auto x) { return convert_one<To, Saturate, Mode>(x); }, v);
}

}  // namespace __ww::lib
