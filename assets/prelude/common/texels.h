// Texture instructions, for every language. Needs __WW_DEVICE.
#pragma once

#include "traits.h"

namespace __ww {

// Bits that a handle may carry in place of its texture's own sampler.
constexpr unsigned long kOwnSampler = 1ul << 32, kNormalised = 1ul << 33, kLinear = 1ul << 34;
constexpr unsigned long kClampToEdge = 0ul << 35, kWrap = 1ul << 35, kMirror = 2ul << 35, kBorder = 3ul << 35;

// Coordinates of type int name a texel; those of type float are sampled.
#define __WW_TEXEL(T, type, c, At, at_type, at)                                                    \
  __WW_DEVICE vec<T, 4> texel(T, unsigned long handle, At x) {                                     \
    T r, g, b, a;                                                                                  \
    asm volatile("tex.1d.v4" type at_type " {%0, %1, %2, %3}, [%4, {%5}];"                         \
                 : "=" c(r), "=" c(g), "=" c(b), "=" c(a) : "l"(handle), at(x));                   \
    return {r, g, b, a};                                                                           \
  }                                                                                                \
  __WW_DEVICE vec<T, 4> texel(T, unsigned long handle, At x, At y) {                               \
    T r, g, b, a;                                                                                  \
    asm volatile("tex.2d.v4" type at_type " {%0, %1, %2, %3}, [%4, {%5, %6}];"                     \
                 : "=" c(r), "=" c(g), "=" c(b), "=" c(a) : "l"(handle), at(x), at(y));            \
    return {r, g, b, a};                                                                           \
  }
#define __WW_TEXELS(T, type, c)                                                                    \
  __WW_TEXEL(T, type, c, int, ".s32", "r") __WW_TEXEL(T, type, c, float, ".f32", "f")              \
  __WW_DEVICE void write_texel(unsigned long handle, int x, int y, vec<T, 4> v) {                  \
    const auto words = __builtin_bit_cast(vec<int, 4>, v);                                         \
    asm volatile("sust.p.2d.v4.b32.trap [%0, {%1, %2}], {%3, %4, %5, %6};"                         \
                 : : "l"(handle), "r"(x), "r"(y), "r"(words.x), "r"(words.y), "r"(words.z), "r"(words.w)); \
  }
__WW_TEXELS(float, ".f32", "f")
__WW_TEXELS(int, ".s32", "r")
__WW_TEXELS(unsigned, ".u32", "r")

#define __WW_TEXTURE_QUERY(name)                                   \
  __WW_DEVICE int texture_##name(unsigned long handle) {           \
    int size;                                                      \
    asm("txq." #name ".b32 %0, [%1];" : "=r"(size) : "l"(handle)); \
    return size;                                                   \
  }
__WW_TEXTURE_QUERY(width)
__WW_TEXTURE_QUERY(height)
__WW_TEXTURE_QUERY(channel_order)
__WW_TEXTURE_QUERY(channel_data_type)

}  // namespace __ww
