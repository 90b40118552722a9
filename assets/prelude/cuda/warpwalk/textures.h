// Reads from CUDA's texture objects.
#pragma once

#include "../../common/texels.h"

typedef unsigned long long cudaTextureObject_t;

namespace __ww {
template <class T, class... At> __WW_DEVICE T fetch(cudaTextureObject_t texture, At... at) {
  if constexpr (__is_arithmetic(T)) {
    return texel(word_of<T>(), texture, at...).x;
  } else {
    using Part = decltype(T::x);
    const auto v = texel(word_of<Part>(), texture, at...);
    if constexpr (sizeof(T) == sizeof(Part)) return {Part(v.x)};
    else if constexpr (sizeof(T) == 2 * sizeof(Part)) return {Part(v.x), Part(v.y)};
    else return {Part(v.x), Part(v.y), Part(v.z), Part(v.w)};
  }
}
}  // namespace __ww

template <class T> __WW_DEVICE T tex1Dfetch(cudaTextureObject_t t, int x) { return __ww::fetch<T>(t, x); }
template <class T> __WW_DEVICE T tex1D(cudaTextureObject_t t, float x) { return __ww::fetch<T>(t, x); }
template <class T> __WW_DEVICE T tex2D(cudaTextureObject_t t, float x, float y) { return __ww::fetch<T>(t, x, y); }
template <class T> __WW_DEVICE void tex1Dfetch(T* to, cudaTextureObject_t t, int x) { *to = tex1Dfetch<T>(t, x); }
template <class T> __WW_DEVICE void tex1D(T* to, cudaTextureObject_t t, float x) { *to = tex1D<T>(t, x); }
template <class T> __WW_DEVICE void tex2D(T* to, cudaTextureObject_t t, float x, float y) { *to = tex2D<T>(t, x, y); }
