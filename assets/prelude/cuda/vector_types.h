// CUDA's vector types and `dim3`, for kernels and for plain C and C++.
#pragma once
#define __VECTOR_TYPES_H__

#include "host_defines.h"

#define __WW_VECTOR(name, alignment, members) \
  typedef struct __align__(alignment) name { members; __WW_IN_CPP(enum : bool { __ww_is_vector = true };) } name;
#define __WW_MAKER(name, parameters, ...) \
  __WW_BOTH __WW_IN_CPP(constexpr) name make_##name parameters { const name made = {__VA_ARGS__}; return made; }
#define __WW_VECTORS(name, T)                                                      \
  __WW_VECTOR(name##1, sizeof(T), T x)                                             \
  __WW_VECTOR(name##2, 2 * sizeof(T), T x; T y)                                    \
  __WW_VECTOR(name##3, sizeof(T), T x; T y; T z)                                   \
  __WW_VECTOR(name##4, sizeof(T) < 4 ? 4 * sizeof(T) : 16, T x; T y; T z; T w)     \
  __WW_MAKER(name##1, (T x), x)                                                    \
  __WW_MAKER(name##2, (T x, T y), x, y)                                            \
  __WW_MAKER(name##3, (T x, T y, T z), x, y, z)                                    \
  __WW_MAKER(name##4, (T x, T y, T z, T w), x, y, z, w)
__WW_VECTORS(char, signed char)
__WW_VECTORS(uchar, unsigned char)
__WW_VECTORS(short, short)
__WW_VECTORS(ushort, unsigned short)
__WW_VECTORS(int, int)
__WW_VECTORS(uint, unsigned)
__WW_VECTORS(long, long)
__WW_VECTORS(ulong, unsigned long)
__WW_VECTORS(longlong, long long)
__WW_VECTORS(ulonglong, unsigned long long)
__WW_VECTORS(float, float)
__WW_VECTORS(double, double)

__WW_STRUCT(dim3) {
  unsigned x, y, z;
#ifdef __cplusplus
  __WW_BOTH constexpr dim3(unsigned along_x = 1, unsigned along_y = 1, unsigned along_z = 1) : x(along_x), y(along_y), z(along_z) {}
  __WW_BOTH constexpr dim3(uint3 v) : x(v.x), y(v.y), z(v.z) {}
  __WW_BOTH constexpr operator uint3() const { return {x, y, z}; }
#endif
};
