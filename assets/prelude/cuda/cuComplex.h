// CUDA's complex numbers.
#pragma once

#include <math.h>

#define __WW_COMPLEX(C, T, f)                                                                          \
  typedef T##2 C;                                                                                      \
  __WW_BOTH C make_##C(T real, T imaginary) { return {real, imaginary}; }                              \
  __WW_BOTH T cuCreal##f(C a) { return a.x; }                                                          \
  __WW_BOTH T cuCimag##f(C a) { return a.y; }                                                          \
  __WW_BOTH T cuCabs##f(C a) { return hypot##f(a.x, a.y); }                                            \
  __WW_BOTH C cuConj##f(C a) { return {a.x, -a.y}; }                                                   \
  __WW_BOTH C cuCadd##f(C a, C b) { return {a.x + b.x, a.y + b.y}; }                                   \
  __WW_BOTH C cuCsub##f(C a, C b) { return {a.x - b.x, a.y - b.y}; }                                   \
  __WW_BOTH C cuCmul##f(C a, C b) { return {a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x}; }           \
  __WW_BOTH C cuCdiv##f(C a, C b) {                                                                    \
    const T size = cuCabs##f(b);                                                                       \
    return cuCmul##f({a.x / size, a.y / size}, {b.x / size, -b.y / size});                             \
  }
__WW_COMPLEX(cuFloatComplex, float, f)
__WW_COMPLEX(cuDoubleComplex, double, )
typedef cuFloatComplex cuComplex;
#define make_cuComplex make_cuFloatComplex
