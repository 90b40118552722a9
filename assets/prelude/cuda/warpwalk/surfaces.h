// Reads and writes of CUDA's surface objects, whose x counts bytes.
#pragma once

typedef unsigned long long cudaSurfaceObject_t;
enum cudaSurfaceBoundaryMode { cudaBoundaryModeZero, cudaBoundaryModeClamp, cudaBoundaryModeTrap };

// The value travels in `w`, as up to two words of 64 bits. Three coordinates are padded to four.
#define __WW_SURFACE_LOAD(form, values, at) \
  asm volatile("suld.b." form " {" values "}, [%2, {" at "}];" : "=l"(w.x), "=l"(w.y) : "l"(s), "r"(x), "r"(y), "r"(z) : "memory")
#define __WW_SURFACE_STORE(form, values, at) \
  asm volatile("sust.b." form " [%2, {" at "}], {" values "};" : : "l"(w.x), "l"(w.y), "l"(s), "r"(x), "r"(y), "r"(z) : "memory")
#define __WW_SURFACE_SIZES(X, geometry, edge, at)                   \
  if constexpr (sizeof(T) == 1) X(geometry ".b8" edge, "%0", at);        \
  else if constexpr (sizeof(T) == 2) X(geometry ".b16" edge, "%0", at);  \
  else if constexpr (sizeof(T) == 4) X(geometry ".b32" edge, "%0", at);  \
  else if constexpr (sizeof(T) == 8) X(geometry ".b64" edge, "%0", at);  \
  else X(geometry ".v2.b64" edge, "%0, %1", at);
#define __WW_SURFACE_EDGES(X, geometry, at)                                                     \
  if (mode == cudaBoundaryModeTrap) { __WW_SURFACE_SIZES(X, geometry, ".trap", at) }            \
  else if (mode == cudaBoundaryModeClamp) { __WW_SURFACE_SIZES(X, geometry, ".clamp", at) }     \
  else { __WW_SURFACE_SIZES(X, geometry, ".zero", at) }
#define __WW_SURFACE(name, geometry, at, unused, ...)                                           \
  template <class T> __WW_DEVICE T name##read(cudaSurfaceObject_t s, __VA_ARGS__, cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap) { \
    unused; ulong2 w; T value;                                                                  \
    __WW_SURFACE_EDGES(__WW_SURFACE_LOAD, geometry, at)                                         \
    __builtin_memcpy(&value, &w, sizeof(T));                                                    \
    return value;                                                                               \
  }                                                                                             \
  template <class T, class... At> __WW_DEVICE void name##read(T* to, cudaSurfaceObject_t s, At... rest) { *to = name##read<T>(s, rest...); } \
  template <class T> __WW_DEVICE void name##write(T value, cudaSurfaceObject_t s, __VA_ARGS__, cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap) { \
    unused; ulong2 w = {};                                                                      \
    __builtin_memcpy(&w, &value, sizeof(T));                                                    \
    __WW_SURFACE_EDGES(__WW_SURFACE_STORE, geometry, at)                                        \
  }
__WW_SURFACE(surf1D, "1d", "%3", int y = 0; int z = 0, int x)
__WW_SURFACE(surf2D, "2d", "%3, %4", int z = 0, int x, int y)
__WW_SURFACE(surf3D, "3d", "%3, %4, %5, %5", , int x, int y, int z)
__WW_SURFACE(surf1DLayered, "a1d", "%4, %3", int z = 0, int x, int y)
__WW_SURFACE(surf2DLayered, "a2d", "%5, %3, %4, %4", , int x, int y, int z)
