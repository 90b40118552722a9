// Reads from CUDA's texture objects.
#pragma once

#include "../../common/texels.h"

typedef unsigned long long cudaTextureObject_t;

namespace __ww {
// A layer comes first, and three coordinates are padded to four.
#define __WW_DEEP_TEXEL(geometry, places, First, first, T, type, c)                                 \
  __WW_DEVICE vec<T, 4> texel_##geometry(T, unsigned long handle, First x, float y, float z = 0) {  \
    T r, g, b, a;                                                                                   \
    asm volatile("tex." #geometry ".v4" type ".f32 {%0, %1, %2, %3}, [%4, {" places "}];"           \
                 : "=" c(r), "=" c(g), "=" c(b), "=" c(a) : "l"(handle), first(x), "f"(y), "f"(z)); \
    return {r, g, b, a};                                                                            \
  }
#define __WW_DEEP_TEXELS(...)                                                                       \
  __WW_DEEP_TEXEL(3d, "%5, %6, %7, %7", float, "f", __VA_ARGS__)                                    \
  __WW_DEEP_TEXEL(cube, "%5, %6, %7, %7", float, "f", __VA_ARGS__)                                  \
  __WW_DEEP_TEXEL(a1d, "%5, %6", int, "r", __VA_ARGS__)                                             \
  __WW_DEEP_TEXEL(a2d, "%5, %6, %7, %7", int, "r", __VA_ARGS__)
__WW_DEEP_TEXELS(float, ".f32", "f")
__WW_DEEP_TEXELS(int, ".s32", "r")
__WW_DEEP_TEXELS(unsigned, ".u32", "r")

template <class T> __WW_DEVICE auto channel_of() {
  if constexpr (__is_arithmetic(T)) return word_of<T>();
  else return word_of<decltype(T::x)>();
}
template <class T, class Four> __WW_DEVICE T from_channels(Four v) {
  if constexpr (__is_arithmetic(T)) {
    return v.x;
  } else {
    using Part = decltype(T::x);
    if constexpr (sizeof(T) == sizeof(Part)) return {Part(v.x)};
    else if constexpr (sizeof(T) == 2 * sizeof(Part)) return {Part(v.x), Part(v.y)};
    else return {Part(v.x), Part(v.y), Part(v.z), Part(v.w)};
  }
}
}  // namespace __ww

#define __WW_ALL(...) __VA_ARGS__
#define __WW_FETCH(name, instruction, parameters, ...)                                              \
  template <class T> __WW_DEVICE T name(cudaTextureObject_t t, __WW_ALL parameters) {               \
    return __ww::from_channels<T>(__ww::instruction(__ww::channel_of<T>(), t, __VA_ARGS__));        \
  }                                                                                                 \
  template <class T, class... At> __WW_DEVICE void name(T* to, cudaTextureObject_t t, At... at) { *to = name<T>(t, at...); }
__WW_FETCH(tex1Dfetch, texel, (int x), x)
__WW_FETCH(tex1D, texel, (float x), x)
__WW_FETCH(tex2D, texel, (float x, float y), x, y)
__WW_FETCH(tex3D, texel_3d, (float x, float y, float z), x, y, z)
__WW_FETCH(texCubemap, texel_cube, (float x, float y, float z), x, y, z)
__WW_FETCH(tex1DLayered, texel_a1d, (float x, int layer), layer, x)
__WW_FETCH(tex2DLayered, texel_a2d, (float x, float y, int layer), layer, x, y)
