// CUDA's `half` and `half2`.
#pragma once
#define __CUDA_FP16_H__

#ifdef __CUDACC__
#include <warpwalk/small_floats.h>

__WW_SMALL_FLOAT(__half, __half2, _Float16, half, ".f16")
#else
// Plain C++ only stores and converts them.
struct __half {
  _Float16 __value;
  __half() = default;
  __half(double v) : __value(v) {}
  operator float() const { return __value; }
};
struct alignas(4) __half2 { __half x, y; };
inline __half __float2half(float v) { return v; }
inline float __half2float(__half v) { return v; }
#endif
typedef __half half;
typedef __half2 half2;
